import Verified.Sums
/-! The game with its secrets, guesses and replies numbered, and what a set of secrets costs.
`Meaning.lean` ties this to the rules. -/

structure Arena where
  mustHit : Bool
  onlyPossible : Bool
  guesses : Nat
  /-- Replies are numbered from 1 to this. 0 is for a secret that the guess finishes by a hit. -/
  replies : Nat
  weights : Array Nat
  /-- By secret, then by guess. -/
  table : Array (Array Nat)

/-- As a cap: none. -/
def anyCap : Nat := 10001
def Fits (n cap : Nat) : Prop := n ≤ cap ∨ anyCap ≤ cap
def capBelow (cap : Nat) : Nat := if anyCap ≤ cap then cap else cap - 1

namespace Arena
variable (A : Arena)

@[inline] def key (g s : Nat) : Nat := if h : s < A.table.size then A.table[s].getD g 0 else 0
@[inline] def weight (s : Nat) : Nat := A.weights.getD s 0
def part (S : List Nat) (g r : Nat) : List Nat := S.filter (A.key g · == r + 1)
def May (S : List Nat) (g : Nat) : Prop := g < A.guesses ∧ (A.onlyPossible → g ∈ S)
instance {S g} : Decidable (A.May S g) := by unfold May; infer_instance
def Done (S : List Nat) : Prop := S.length ≤ if A.mustHit then 0 else 1
instance {S} : Decidable (A.Done S) := by unfold Done; infer_instance
def IsSet (S : List Nat) : Prop := S.Pairwise (· < ·) ∧ ∀ s ∈ S, s < A.table.size
def cost (S : List Nat) (δ : Nat → Nat) : Nat := sumOf S fun s => A.weight s * δ s

structure Valid : Prop where
  key_le : ∀ g s, A.key g s ≤ A.replies
  heaviest_first : ∀ s t, s < t → A.weight t ≤ A.weight s
  hit : ∀ g < A.guesses, ∀ s < A.table.size, A.key g s = 0 →
    A.mustHit ∧ ∀ t < A.table.size, A.key g t = 0 → s = t

/-- `S` can be finished within `n` guesses, and each member `s` within `δ s`. -/
def Plan : (n : Nat) → (S : List Nat) → (δ : Nat → Nat) → Prop
  | 0, S, _ => A.Done S
  | n + 1, S, δ => A.Done S ∨
    ∃ g, A.May S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r, Plan n (A.part S g r) (δ · - 1)

/-- The same, by asking `g` and then at most `n` more. -/
def Opens (g n : Nat) (S : List Nat) (δ : Nat → Nat) : Prop :=
  A.May S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r, A.Plan n (A.part S g r) (δ · - 1)

def Can (n : Nat) (S : List Nat) (t : Nat) : Prop := ∃ δ, A.Plan n S δ ∧ A.cost S δ ≤ t
def CanOpen (g n : Nat) (S : List Nat) (t : Nat) : Prop := ∃ δ, A.Opens g n S δ ∧ A.cost S δ ≤ t
def Lower (S : List Nat) (cap t : Nat) : Prop := ∀ n u, Fits n cap → A.Can n S u → t ≤ u
def Upper (S : List Nat) (cap t : Nat) : Prop := ∃ n, Fits n cap ∧ A.Can n S t

variable {A} {S T : List Nat} {g r s n m t u cap : Nat} {δ ε : Nat → Nat}

@[simp] theorem mem_part : s ∈ A.part S g r ↔ s ∈ S ∧ A.key g s = r + 1 := by simp [part]

theorem IsSet.sublist (h : A.IsSet S) (sub : T.Sublist S) : A.IsSet T :=
  ⟨h.1.sublist sub, fun s hs => h.2 s (sub.subset hs)⟩

theorem part_sublist : (A.part S g r).Sublist S := List.filter_sublist

theorem Done.plan (h : A.Done S) : A.Plan n S δ := by cases n <;> simp [Plan, h]

theorem Plan.mono (h : A.Plan n S δ) (more : n ≤ m) (deeper : ∀ s ∈ S, min (δ s) n ≤ ε s) :
    A.Plan m S ε := by
  induction n generalizing m S δ ε with
  | zero => exact Done.plan h
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := h
    · exact h.plan
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    refine .inr ⟨g, may, fun s hs => ?_, fun r => ih (parts r) (by omega) fun s hs => ?_⟩
    · have := pos s hs; have := deeper s hs; omega
    · have := deeper s (mem_part.1 hs).1; omega

theorem Can.mono (h : A.Can n S t) (more : n ≤ m) : A.Can m S t :=
  let ⟨δ, plan, cost⟩ := h
  ⟨δ, plan.mono more fun _ _ => Nat.min_le_left .., cost⟩

theorem Plan.pos (h : A.Plan n S δ) (open_ : ¬A.Done S) : ∀ s ∈ S, 1 ≤ δ s := by
  cases n with
  | zero => exact absurd h open_
  | succ n => obtain h | ⟨_, _, pos, _⟩ := h; exact absurd h open_; exact pos

theorem Can.opens (h : A.Can n S t) (open_ : ¬A.Done S) : ∃ m g, n = m + 1 ∧ A.CanOpen g m S t := by
  obtain ⟨δ, plan, cost⟩ := h
  cases n with
  | zero => exact absurd plan open_
  | succ n => obtain h | ⟨g, h⟩ := plan; exact absurd h open_; exact ⟨n, g, rfl, δ, h, cost⟩

theorem CanOpen.can (h : A.CanOpen g n S t) : A.Can (n + 1) S t :=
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

/-- A guess costs the weight of the set, and then what its parts cost. -/
theorem CanOpen.lower (valid : A.Valid) (h : A.CanOpen g n S u) (bound : Nat → Nat)
    (parts : ∀ r < A.replies, ∀ v, A.Can n (A.part S g r) v → bound r ≤ v) :
    sumOf S A.weight + sumOf (List.range A.replies) bound ≤ u := by
  obtain ⟨δ, ⟨_, pos, plans⟩, cost⟩ := h
  have each : sumOf (List.range A.replies) bound ≤ _ :=
    sumOf_le fun r hr => parts r (List.mem_range.1 hr) _ ⟨_, plans r, Nat.le_refl _⟩
  simp only [Arena.cost, sum_parts valid] at each
  refine Nat.le_trans (Nat.add_le_add_left each _) (Nat.le_trans ?_ cost)
  rw [← sumOf_add]
  refine sumOf_le fun s hs => ?_
  obtain ⟨k, hk⟩ : ∃ k, δ s = k + 1 := ⟨δ s - 1, by have := pos s hs; omega⟩
  simp only [hk, Nat.mul_add, Nat.add_sub_cancel]
  split <;> omega

theorem canOpen_of_parts (valid : A.Valid) (may : A.May S g) (bound : Nat → Nat)
    (parts : ∀ r < A.replies, A.Upper (A.part S g r) cap (bound r)) :
    ∃ n, Fits n cap ∧ A.CanOpen g n S (sumOf S A.weight + sumOf (List.range A.replies) bound) := by
  have common : ∀ k ≤ A.replies, ∃ n, Fits n cap ∧ ∀ r < k, A.Can n (A.part S g r) (bound r) := by
    intro k hk
    induction k with
    | zero => exact ⟨0, .inl (by omega), by simp⟩
    | succ k ih =>
      obtain ⟨n, fits, cans⟩ := ih (by omega)
      obtain ⟨m, fits', can⟩ := parts k hk
      refine ⟨max n m, by unfold Fits at *; omega, fun r hr => ?_⟩
      by_cases h : r = k
      · exact h ▸ can.mono (by omega)
      · exact (cans r (by omega)).mono (by omega)
  obtain ⟨n, fits, cans⟩ := common _ (Nat.le_refl _)
  have : ∀ r, ∃ δ, A.Plan n (A.part S g r) δ ∧ (r < A.replies → A.cost (A.part S g r) δ ≤ bound r) := by
    intro r
    by_cases h : r < A.replies
    · obtain ⟨δ, plan, cost⟩ := cans r h; exact ⟨δ, plan, fun _ => cost⟩
    · have : A.part S g r = [] := List.eq_nil_iff_forall_not_mem.2 fun s hs => by
        have := valid.key_le g s; have := (mem_part.1 hs).2; omega
      exact ⟨id, Done.plan (by simp [this, Done]), fun h' => absurd h' h⟩
  obtain ⟨δ, spec⟩ := Classical.skolem.1 this
  let rest s := δ (A.key g s - 1) s
  refine ⟨n, fits, fun s => 1 + if A.key g s = 0 then 0 else rest s,
    ⟨may, by simp, fun r => (spec r).1.mono (Nat.le_refl _) fun s hs => ?_⟩, ?_⟩
  · simp [rest, (mem_part.1 hs).2, Nat.min_le_left]
  have each : sumOf (List.range A.replies) (fun r => A.cost (A.part S g r) rest) ≤ sumOf _ bound :=
    sumOf_le fun r hr => Nat.le_trans (sumOf_le fun s hs => by simp [rest, (mem_part.1 hs).2])
      ((spec r).2 (List.mem_range.1 hr))
  simp only [Arena.cost, sum_parts valid] at each
  refine Nat.le_trans ?_ (Nat.add_le_add_left each _)
  rw [← sumOf_add]
  exact sumOf_le fun s _ => by simp only [Nat.mul_add]; split <;> omega

end Arena
