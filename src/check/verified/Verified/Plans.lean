import Verified.Bytes
import Verified.Clues
import Verified.Sums
/-! The game with its secrets, guesses and replies numbered, and what a set of secrets costs.
A set `S` comes with the clues `H` that its guesses must keep to. `Meaning.lean` ties this to the
rules. -/

structure Arena where
  mustHit : Bool
  onlyPossible : Bool
  guesses : Nat
  /-- Replies are numbered from 1 to this. 0 is for a secret that the guess finishes by a hit. -/
  replies : Nat
  /-- With this, only a secret that is finished with fewer guesses left costs anything. -/
  spare : Option Nat
  weights : Array Nat
  /-- By secret, then by guess. -/
  table : Array Packed
  code : Nat → Code
  /-- The guess that hits a secret, if there is one. It is tested where it is used. -/
  hitter : Nat → Nat
  /-- By guess, then by reply. -/
  clues : Nat → Nat → List Clue

/-- As a cap: none. -/
def anyCap : Nat := 10001
def Fits (n cap : Nat) : Prop := n ≤ cap ∨ anyCap ≤ cap
def capBelow (cap : Nat) : Nat := if anyCap ≤ cap then cap else cap - 1

namespace Arena
variable (A : Arena)

@[inline] def key (g s : Nat) : Nat := if h : s < A.table.size then A.table[s].get g else 0
@[inline] def weight (s : Nat) : Nat := A.weights.getD s 0
def part (S : List Nat) (g r : Nat) : List Nat := S.filter (A.key g · == r + 1)
def next (H : List Clue) (g r : Nat) : List Clue := A.clues g (r + 1) ++ H
def Obeys (H : List Clue) (g : Nat) : Prop := ∀ clue ∈ H, clue.holds (A.code g)
def May (H : List Clue) (S : List Nat) (g : Nat) : Prop :=
  g < A.guesses ∧ (A.onlyPossible → g ∈ S) ∧ A.Obeys H g
instance {H S g} : Decidable (A.May H S g) := by unfold May Obeys; infer_instance
def Done (S : List Nat) : Prop := S.length ≤ if A.mustHit then 0 else 1
instance {S} : Decidable (A.Done S) := by unfold Done; infer_instance
def IsSet (S : List Nat) : Prop := S.Pairwise (· < ·) ∧ ∀ s ∈ S, s < A.table.size

def guessPrice : Nat := if A.spare.isSome then 0 else 1

/-- What a unit of weight costs, if it is finished by `k` guesses out of `n`. -/
def price (n k : Nat) : Nat :=
  match A.spare with
  | none => k
  | some spare => if n < k + spare then 1 else 0

/-- The least of those prices, for any `n` that fits the cap. -/
def leastPrice (cap k : Nat) : Nat := if anyCap ≤ cap then A.guessPrice * k else A.price cap k

def cost (n : Nat) (S : List Nat) (δ : Nat → Nat) : Nat :=
  sumOf S fun s => A.weight s * A.price n (δ s)

/-- What a guess costs apart from its parts, given the price of the secret that it hits. -/
def ownCost (S : List Nat) (g hit : Nat) : Nat :=
  sumOf S fun s => A.weight s * (A.guessPrice + if A.key g s = 0 then hit else 0)

structure Valid : Prop where
  key_le : ∀ g s, A.key g s ≤ A.replies
  heaviest_first : ∀ s t, s < t → A.weight t ≤ A.weight s
  hit : ∀ g < A.guesses, ∀ s < A.table.size, A.key g s = 0 →
    A.mustHit ∧ ∀ t < A.table.size, A.key g t = 0 → s = t

/-- `S` can be finished within `n` guesses, and each member `s` within `δ s`. -/
def Plan : (n : Nat) → (H : List Clue) → (S : List Nat) → (δ : Nat → Nat) → Prop
  | 0, _, S, _ => A.Done S
  | n + 1, H, S, δ => A.Done S ∨
    ∃ g, A.May H S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r, Plan n (A.next H g r) (A.part S g r) (δ · - 1)

/-- The same, by asking `g` and then at most `n` more. -/
def Opens (g n : Nat) (H : List Clue) (S : List Nat) (δ : Nat → Nat) : Prop :=
  A.May H S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r, A.Plan n (A.next H g r) (A.part S g r) (δ · - 1)

/-- A plan that begins with some forced guesses. All but the first are dropped for a lone secret. -/
def After : (forced : List Nat) → (n : Nat) → List Clue → List Nat → (δ : Nat → Nat) → Prop
  | [], n, H, S, δ => A.Plan n H S δ
  | g :: rest, n, H, S, δ => ∃ m, n = m + 1 ∧ A.May H S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r,
    if 2 ≤ (A.part S g r).length then After rest m (A.next H g r) (A.part S g r) (δ · - 1)
    else A.Plan m (A.next H g r) (A.part S g r) (δ · - 1)

def CanAfter (forced : List Nat) (n : Nat) (H : List Clue) (S : List Nat) (t : Nat) : Prop :=
  ∃ δ, A.After forced n H S δ ∧ A.cost n S δ ≤ t
def LowerAfter (forced : List Nat) (H : List Clue) (S : List Nat) (cap t : Nat) : Prop :=
  ∀ n u, Fits n cap → A.CanAfter forced n H S u → t ≤ u
def UpperAfter (forced : List Nat) (H : List Clue) (S : List Nat) (cap t : Nat) : Prop :=
  ∃ n, Fits n cap ∧ A.CanAfter forced n H S t

def Can (n : Nat) (H : List Clue) (S : List Nat) (t : Nat) : Prop :=
  ∃ δ, A.Plan n H S δ ∧ A.cost n S δ ≤ t
def CanOpen (g n : Nat) (H : List Clue) (S : List Nat) (t : Nat) : Prop :=
  ∃ δ, A.Opens g n H S δ ∧ A.cost (n + 1) S δ ≤ t
def Lower (H : List Clue) (S : List Nat) (cap t : Nat) : Prop :=
  ∀ n u, Fits n cap → A.Can n H S u → t ≤ u
def Upper (H : List Clue) (S : List Nat) (cap t : Nat) : Prop := ∃ n, Fits n cap ∧ A.Can n H S t

variable {A} {S T forced rest : List Nat} {g r s n m k l t u cap : Nat} {δ ε : Nat → Nat}
  {H J : List Clue}

theorem price_succ : A.price (n + 1) (k + 1) = A.guessPrice + A.price n k := by
  unfold price guessPrice; cases A.spare <;> simp <;> grind

theorem price_mono (more : n ≤ m) (sooner : k ≤ l) : A.price m k ≤ A.price n l := by
  unfold price; cases A.spare <;> simp <;> grind

theorem leastPrice_le (fits : Fits n cap) (sooner : k ≤ l) : A.leastPrice cap k ≤ A.price n l := by
  unfold leastPrice
  split
  next => unfold price guessPrice; cases A.spare <;> simp [sooner]
  next h => exact price_mono (fits.resolve_right h) sooner

theorem cost_mono (more : n ≤ m) (sooner : ∀ s ∈ S, δ s ≤ ε s) : A.cost m S δ ≤ A.cost n S ε :=
  sumOf_le fun s hs => Nat.mul_le_mul_left _ (price_mono more (sooner s hs))

theorem ownCost_mono (h : k ≤ l) : A.ownCost S g k ≤ A.ownCost S g l :=
  sumOf_le fun _ _ => Nat.mul_le_mul_left _ (by split <;> omega)

theorem fits_below (h : Fits (n + 1) cap) : Fits n (capBelow cap) := by
  unfold Fits capBelow at *; split <;> omega

@[simp] theorem mem_part : s ∈ A.part S g r ↔ s ∈ S ∧ A.key g s = r + 1 := by simp [part]

theorem IsSet.sublist (h : A.IsSet S) (sub : T.Sublist S) : A.IsSet T :=
  ⟨h.1.sublist sub, fun s hs => h.2 s (sub.subset hs)⟩

theorem part_sublist : (A.part S g r).Sublist S := List.filter_sublist

theorem Done.plan (h : A.Done S) : A.Plan n H S δ := by cases n <;> simp [Plan, h]

theorem Plan.mono (h : A.Plan n H S δ) (more : n ≤ m) (deeper : ∀ s ∈ S, min (δ s) n ≤ ε s) :
    A.Plan m H S ε := by
  induction n generalizing m H S δ ε with
  | zero => exact Done.plan h
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := h
    · exact h.plan
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    refine .inr ⟨g, may, fun s hs => ?_, fun r => ih (parts r) (by omega) fun s hs => ?_⟩
    · have := pos s hs; have := deeper s hs; omega
    · have := deeper s (mem_part.1 hs).1; omega

theorem May.widen (h : A.May J T g) (fewer : H ⊆ J) (sub : T ⊆ S) : A.May H S g :=
  ⟨h.1, fun p => sub (h.2.1 p), fun clue member => h.2.2 clue (fewer member)⟩

theorem subset_next : H ⊆ A.next H g r := List.subset_append_right ..

theorem next_subset (fewer : H ⊆ J) : A.next H g r ⊆ A.next J g r := by
  unfold next; grind

/-- With fewer clues to keep to, a plan is still one. -/
theorem Plan.widen (h : A.Plan n J S δ) (fewer : H ⊆ J) : A.Plan n H S δ := by
  induction n generalizing H J S δ with
  | zero => exact h
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := h
    · exact .inl h
    · exact .inr ⟨g, may.widen fewer fun _ => id, pos, fun r => ih (parts r) (next_subset fewer)⟩

theorem Can.widen (h : A.Can n J S t) (fewer : H ⊆ J) : A.Can n H S t :=
  h.imp fun _ h => ⟨h.1.widen fewer, h.2⟩

theorem Lower.narrow (h : A.Lower H S cap t) (fewer : H ⊆ J) : A.Lower J S cap t :=
  fun n u fits can => h n u fits (can.widen fewer)

theorem Upper.widen (h : A.Upper J S cap t) (fewer : H ⊆ J) : A.Upper H S cap t :=
  h.imp fun _ h => ⟨h.1, h.2.widen fewer⟩

/-- The forced guesses that are left for a part. -/
def still (rest T : List Nat) : List Nat := if 2 ≤ T.length then rest else []

theorem after_cons : A.After (g :: rest) n H S δ ↔
    ∃ m, n = m + 1 ∧ A.May H S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧
      ∀ r, A.After (still rest (A.part S g r)) m (A.next H g r) (A.part S g r) (δ · - 1) := by
  have same (m H T δ) : A.After (still rest T) m H T δ =
      if 2 ≤ T.length then A.After rest m H T δ else A.Plan m H T δ := by
    unfold still; split <;> rfl
  simp only [same, After]

theorem after_of_empty (h : S = []) : A.After (still rest S) n H S δ :=
  h ▸ Done.plan (A := A) (S := []) (by simp [Done])

theorem canAfter_one : A.CanAfter [g] n H S t ↔ ∃ m, n = m + 1 ∧ A.CanOpen g m H S t := by
  simp only [CanAfter, After, ite_self]
  exact ⟨fun ⟨δ, ⟨m, e, h⟩, cost⟩ => ⟨m, e, δ, h, e ▸ cost⟩,
    fun ⟨m, e, δ, h, cost⟩ => ⟨δ, ⟨m, e, h⟩, e ▸ cost⟩⟩

theorem After.mono (h : A.After forced n H S δ) (more : n ≤ m) (deeper : ∀ s ∈ S, δ s ≤ ε s) :
    A.After forced m H S ε := by
  induction n using Nat.strongRecOn generalizing forced m H S δ ε with | _ n ih =>
  cases forced with
  | nil => exact Plan.mono h more fun s hs => by have := deeper s hs; omega
  | cons g rest =>
    obtain ⟨n, rfl, may, pos, parts⟩ := after_cons.1 h
    exact after_cons.2 ⟨m - 1, by omega, may, fun s hs => Nat.le_trans (pos s hs) (deeper s hs),
      fun r => ih n (by omega) (parts r) (by omega) fun s hs =>
        Nat.sub_le_sub_right (deeper s (mem_part.1 hs).1) 1⟩

theorem CanAfter.mono (h : A.CanAfter forced n H S t) (more : n ≤ m) : A.CanAfter forced m H S t :=
  let ⟨δ, plan, cost⟩ := h
  ⟨δ, plan.mono more fun _ _ => Nat.le_refl _,
    Nat.le_trans (cost_mono more fun _ _ => Nat.le_refl _) cost⟩

theorem Plan.pos (h : A.Plan n H S δ) (open_ : ¬A.Done S) : ∀ s ∈ S, 1 ≤ δ s := by
  cases n with
  | zero => exact absurd h open_
  | succ n => obtain h | ⟨_, _, pos, _⟩ := h; exact absurd h open_; exact pos

theorem Can.opens (h : A.Can n H S t) (open_ : ¬A.Done S) :
    ∃ m g, n = m + 1 ∧ A.CanOpen g m H S t := by
  obtain ⟨δ, plan, cost⟩ := h
  cases n with
  | zero => exact absurd plan open_
  | succ n => obtain h | ⟨g, h⟩ := plan; exact absurd h open_; exact ⟨n, g, rfl, δ, h, cost⟩

theorem CanOpen.can (h : A.CanOpen g n H S t) : A.Can (n + 1) H S t :=
  let ⟨δ, opens, cost⟩ := h
  ⟨δ, .inr ⟨g, opens⟩, cost⟩

theorem sum_parts (valid : A.Valid) (f : Nat → Nat) :
    sumOf (List.range A.replies) (fun r => sumOf (A.part S g r) f) =
      sumOf S fun s => if A.key g s = 0 then 0 else f s := by
  have groups := sumOf_groups (L := S) (f := f) (List.range' 1 A.replies) (A.key g)
  conv at groups => lhs; rw [List.range'_eq_map_range, sumOf_map]
  simp only [Nat.add_comm 1] at groups
  refine groups.trans (sumOf_congr fun s _ => ?_)
  have := valid.key_le g s
  rw [(List.nodup_range' (s := 1) (n := A.replies)).count]
  simp only [List.mem_range'_1]
  split <;> split <;> omega

theorem length_eq_parts (valid : A.Valid) (S g) : S.length =
    sumOf (List.range A.replies) (fun r => (A.part S g r).length) +
      sumOf S fun s => if A.key g s = 0 then 1 else 0 := by
  have parts := sum_parts (S := S) (g := g) valid fun _ => 1
  simp only [sumOf_const, Nat.mul_one] at parts
  rw [parts, ← sumOf_add, sumOf_congr (g := fun _ => 1) fun s _ => by split <;> rfl]
  simp [sumOf_const]

/-- A guess has its own cost, and then what its parts cost. -/
theorem CanAfter.lower (valid : A.Valid) (h : A.CanAfter (g :: rest) (n + 1) H S u)
    (bound : Nat → Nat) (parts : ∀ r < A.replies, ∀ v,
      A.CanAfter (still rest (A.part S g r)) n (A.next H g r) (A.part S g r) v → bound r ≤ v)
    (hit : k ≤ A.price n 0) : A.ownCost S g k + sumOf (List.range A.replies) bound ≤ u := by
  obtain ⟨δ, after, cost⟩ := h
  obtain ⟨m, e, _, pos, plans⟩ := after_cons.1 after
  obtain rfl : n = m := by omega
  have each : sumOf (List.range A.replies) bound ≤ _ :=
    sumOf_le fun r hr => parts r (List.mem_range.1 hr) _ ⟨_, plans r, Nat.le_refl _⟩
  simp only [Arena.cost, sum_parts valid] at each
  refine Nat.le_trans (Nat.add_le_add_left each _) (Nat.le_trans ?_ cost)
  rw [ownCost, ← sumOf_add]
  refine sumOf_le fun s hs => ?_
  obtain ⟨l, hl⟩ : ∃ l, δ s = l + 1 := ⟨δ s - 1, by have := pos s hs; omega⟩
  have := Nat.mul_le_mul_left (A.weight s) (Nat.le_trans hit (price_mono (Nat.le_refl n) l.zero_le))
  simp only [hl, price_succ, Nat.mul_add, Nat.add_sub_cancel]
  split <;> omega

theorem CanOpen.lower (valid : A.Valid) (h : A.CanOpen g n H S u) (bound : Nat → Nat)
    (parts : ∀ r < A.replies, ∀ v, A.Can n (A.next H g r) (A.part S g r) v → bound r ≤ v)
    (hit : k ≤ A.price n 0) : A.ownCost S g k + sumOf (List.range A.replies) bound ≤ u :=
  (canAfter_one.2 ⟨n, rfl, h⟩).lower valid bound
    (fun r hr v can => parts r hr v (by rw [still, ite_self] at can; exact can)) hit

theorem upperAfter_cons (valid : A.Valid) (may : A.May H S g) (positive : 1 ≤ cap)
    (bound : Nat → Nat) (parts : ∀ r < A.replies, A.UpperAfter (still rest (A.part S g r))
      (A.next H g r) (A.part S g r) (capBelow cap) (bound r)) :
    A.UpperAfter (g :: rest) H S cap
      (A.ownCost S g (A.price (capBelow cap) 0) + sumOf (List.range A.replies) bound) := by
  have common : ∀ k ≤ A.replies, ∃ n, capBelow cap ≤ n ∧ Fits n (capBelow cap) ∧
      ∀ r < k, A.CanAfter (still rest (A.part S g r)) n (A.next H g r) (A.part S g r)
        (bound r) := by
    intro k hk
    induction k with
    | zero => exact ⟨_, Nat.le_refl _, .inl (Nat.le_refl _), by simp⟩
    | succ k ih =>
      obtain ⟨n, _, fits, cans⟩ := ih (by omega)
      obtain ⟨m, fits', can⟩ := parts k hk
      refine ⟨max n m, by omega, by unfold Fits at *; omega, fun r hr => ?_⟩
      by_cases h : r = k
      · exact h ▸ can.mono (by omega)
      · exact (cans r (by omega)).mono (by omega)
  obtain ⟨n, whole, fits, cans⟩ := common _ (Nat.le_refl _)
  have : ∀ r, ∃ δ, A.After (still rest (A.part S g r)) n (A.next H g r) (A.part S g r) δ ∧
      (r < A.replies → A.cost n (A.part S g r) δ ≤ bound r) := by
    intro r
    by_cases h : r < A.replies
    · obtain ⟨δ, plan, cost⟩ := cans r h; exact ⟨δ, plan, fun _ => cost⟩
    · have : A.part S g r = [] := List.eq_nil_iff_forall_not_mem.2 fun s hs => by
        have := valid.key_le g s; have := (mem_part.1 hs).2; omega
      exact ⟨id, after_of_empty this, fun h' => absurd h' h⟩
  obtain ⟨δ, spec⟩ := Classical.skolem.1 this
  let later s := δ (A.key g s - 1) s
  refine ⟨n + 1, by unfold Fits capBelow at *; split at fits <;> omega,
    fun s => (if A.key g s = 0 then 0 else later s) + 1,
    after_cons.2 ⟨n, rfl, may, by simp,
      fun r => (spec r).1.mono (Nat.le_refl _) fun s hs => ?_⟩, ?_⟩
  · simp [later, (mem_part.1 hs).2]
  have each : sumOf (List.range A.replies) (fun r => A.cost n (A.part S g r) later) ≤
      sumOf _ bound :=
    sumOf_le fun r hr => Nat.le_trans (sumOf_le fun s hs => by simp [later, (mem_part.1 hs).2])
      ((spec r).2 (List.mem_range.1 hr))
  simp only [Arena.cost, sum_parts valid] at each
  refine Nat.le_trans ?_ (Nat.add_le_add (ownCost_mono (price_mono whole (Nat.le_refl 0))) each)
  rw [ownCost, ← sumOf_add]
  exact sumOf_le fun s _ => by simp only [price_succ, Nat.mul_add]; split <;> omega

end Arena
