import Std.Data.HashSet
import Verified.Copies
import Verified.Facts
import Verified.Splitting
/-! The `bound` step. -/

/-- Proves `P` of every number below `n`, or gives the first that fails. -/
@[specialize] def allBelow {P : Nat → Prop} (n : Nat) (test : (g : Nat) → Bool)
    (sound : ∀ g, (∀ h < g, P h) → test g → P g) (g : Nat := 0)
    (soFar : ∀ h < g, P h := by simp) : Except Nat (PLift (∀ g < n, P g)) :=
  if more : g < n then
    if ok : test g then
      allBelow n test sound (g + 1) fun h lt =>
        if e : h = g then e ▸ sound g soFar ok else soFar h (by omega)
    else .error g
  else .ok ⟨fun h lt => soFar h (by omega)⟩

namespace Arena
variable {A : Arena} {S : List Nat} {H : List Clue} {g cap b total : Nat}

/-- The size formula for the parts of `S`, which have `cap` guesses. -/
structure Formula (A : Arena) (H : List Clue) (S : List Nat) (b cap : Nat) where
  prices : Array Nat
  capacity : Nat
  prices_le : ∀ k, prices.getD k 0 ≤ A.prices b cap k
  capacity_ge : ∀ {n T δ}, A.Valid → A.IsSet S → A.AllFew H S b → 1 ≤ b → Fits n cap → T.Sublist S →
    A.Plan n H T δ → T.length ≤ capacity

def formula (A : Arena) (H : List Clue) (S : List Nat) (b cap : Nat) : A.Formula H S b cap where
  prices := .ofFn (n := S.length + 1) fun k => A.prices b cap k
  capacity := if anyCap ≤ cap then S.length else min S.length (A.room b cap)
  prices_le k := by simp [Array.getElem?_ofFn]; split <;> simp
  capacity_ge valid set few hb fits sub plan := by
    split
    next => exact sub.length_le
    next h =>
      exact Nat.le_min.2 ⟨sub.length_le,
        size_le_room valid set few hb sub plan (fits.resolve_right h)⟩

def Formula.bound (f : A.Formula H S b cap) (T : List Nat) : Nat :=
  if A.Done T then 0
  else if f.capacity < T.length then infinite
  else A.byWeights (fun k => max (k * A.leastPrice cap 1) (f.prices.getD k 0)) T 0 0

theorem Formula.lower (f : A.Formula H S b cap) (valid : A.Valid) (set : A.IsSet S)
    (few : A.AllFew H S b) (hb : 1 ≤ b) {T} (sub : T.Sublist S) : A.Lower H T cap (f.bound T) := by
  rintro n u fits ⟨δ, plan, cost⟩
  have := f.capacity_ge valid set few hb fits sub plan
  unfold bound
  split
  next => omega
  next open_ =>
    rw [if_neg (by omega)]
    refine Nat.le_trans (byWeights_le (δ := fun s => A.price n (δ s)) valid (set.sublist sub).1 [] 0
      fun Q some => Nat.max_le.2 ⟨?_, ?_⟩) (by simpa [Arena.cost] using cost)
    · rw [← sumOf_const]
      exact sumOf_le fun s hs => leastPrice_le fits (plan.pos open_ s (some.subset hs))
    · exact Nat.le_trans (f.prices_le _) (Arena.prices_le valid set few hb sub plan fits some)

/-- Whether the facts and the formula show that opening with `g` costs `total` or more. -/
def byParts (facts : Facts A.Lower) (f : A.Formula H S b (capBelow cap)) (g total : Nat) : Bool :=
  let parts := A.parts S g
  lacks (n := A.replies) (need := total - A.ownCost S g (A.leastPrice (capBelow cap) 0)) (fun r =>
    let part := parts.getD (r + 1) []
    if part.isEmpty then 0
    else max (f.bound part) (knownLower facts (A.next H g r) part (capBelow cap))) == 0

theorem byParts_sound {facts} {f : A.Formula H S b (capBelow cap)} (valid : A.Valid)
    (set : A.IsSet S) (few : A.AllFew H S b) (hb : 1 ≤ b) (h : byParts facts f g total) {n u}
    (fits : Fits (n + 1) cap) (can : A.CanOpen g n H S u) : total ≤ u := by
  simp only [byParts, lacks_eq, beq_iff_eq, Nat.sub_sub, Nat.sub_eq_zero_iff_le] at h
  refine Nat.le_trans h (can.lower valid _ (fun r hr v can => ?_)
    (leastPrice_le (fits_below fits) (Nat.le_refl _)))
  rw [parts_eq hr]
  split
  · omega
  · exact Nat.max_le.2 ⟨f.lower valid set few hb part_sublist n v (fits_below fits)
      (can.widen subset_next), (knownLower facts _ _ _).2 n v (fits_below fits) can⟩

/-- What a `bound` step needs of each guess. It may assume the bound for fewer guesses, which
settles a guess that leaves the set whole. -/
def Good (A : Arena) (H : List Clue) (S : List Nat) (b cap total g : Nat) : Prop :=
  A.May H S g → A.Few S b g ∧ (A.AllFew H S b → ∀ n u, Fits (n + 1) cap →
    (∀ v, A.Can n H S v → total ≤ v) → A.CanOpen g n H S u → total ≤ u)

theorem lower_of_good (open_ : ¬A.Done S) (good : ∀ g < A.guesses, A.Good H S b cap total g) :
    A.Lower H S cap total := by
  intro n
  induction n with
  | zero => exact fun _ _ ⟨_, plan, _⟩ => absurd plan open_
  | succ n ih =>
    intro u fits can
    obtain ⟨m, g, e, can⟩ := can.opens open_
    obtain rfl : n = m := by omega
    have ⟨_, ⟨may, _⟩, _⟩ := can
    exact (good g may.1 may).2 (fun g may => (good g may.1 may).1) n u fits
      (fun v => ih v (by unfold Fits at *; omega)) can

/-- What a part costs by its size alone. -/
def Formula.floors (f : A.Formula H S b cap) (total : Nat) : Array Nat :=
  let lightest := (S.map A.weight).min?.getD 0
  .ofFn (n := S.length + 1) fun k =>
    if k = S.length then total
    else if f.capacity < k then infinite
    else lightest * f.prices.getD k 0

theorem Formula.floors_le (f : A.Formula H S b cap) (valid : A.Valid) (set : A.IsSet S)
    (few : A.AllFew H S b) (hb : 1 ≤ b) {T n v} (sub : T.Sublist S) (fits : Fits n cap)
    (whole : ∀ v, A.Can n H S v → total ≤ v) (can : A.Can n H T v) :
    (f.floors total).getD T.length 0 ≤ v := by
  have ⟨δ, plan, cost⟩ := can
  have := f.capacity_ge valid set few hb fits sub plan
  have size := Nat.lt_succ_of_le sub.length_le
  simp only [floors, Array.getD, Array.size_ofFn, size, dite_true, Array.getInternal_eq_getElem,
    Array.getElem_ofFn]
  split
  next e => exact whole v (sub.eq_of_length e ▸ can)
  rw [if_neg (by omega)]
  refine Nat.le_trans (Nat.mul_le_mul_left _ (Nat.le_trans (f.prices_le _)
    (Arena.prices_le valid set few hb sub plan fits (.refl _)))) (Nat.le_trans ?_ cost)
  rw [← sumOf_mul]
  exact sumOf_le fun s hs => Nat.mul_le_mul_right _
    (List.min?_getD_le_of_mem (List.mem_map_of_mem (sub.subset hs)))

/-- A line that no floor is under, for the sizes that a part can have. A guess with at most `p`
parts and no hit then has floors that add up to `slope * S.length - drop * p` or more. -/
abbrev Formula.Under (f : A.Formula H S b cap) (floors : Array Nat) (need slope drop p : Nat) :=
  (∀ k ∈ List.range (f.capacity + 1), slope * k ≤ floors.getD k 0 + drop) ∧
    need + drop * p ≤ slope * S.length ∧ p ≤ b

/-- How few parts are too few to cost less than `need`. The first slopes suit the depths 1 to 3. The
last finds the number of parts that cannot hold the set at all. -/
def Formula.tooFew (f : A.Formula H S b cap) (floors : Array Nat) (need : Nat) :
    { p // p ≠ 0 → ∃ slope drop, f.Under floors need slope drop p } :=
  let lightest := (S.map A.weight).min?.getD 0
  [lightest, 2 * lightest, 3 * lightest, need].foldl (init := ⟨0, nofun⟩) fun best slope =>
    let drop := (f.capacity + 1).fold (fun k _ drop => max drop (slope * k - floors.getD k 0)) 1
    let p := min b ((slope * S.length - need) / drop)
    if h : best < p ∧ f.Under floors need slope drop p then ⟨p, fun _ => ⟨_, _, h.2⟩⟩ else best

theorem atPrice_own : A.atPrice S A.guessPrice = A.ownCost S g 0 := by simp [atPrice, ownCost]

theorem Formula.Under.good {f : A.Formula H S b (capBelow cap)} {slope drop p}
    (h : f.Under (f.floors total) (total - A.atPrice S A.guessPrice) slope drop p)
    (valid : A.Valid) (set : A.IsSet S) (hb : 1 ≤ b) (thin : A.Thin S p g) :
    A.Good H S b cap total g := by
  obtain ⟨under, enough, small⟩ := h
  refine fun _ => ⟨thin.1.imp fun _ h => ⟨Nat.le_trans h.1 small, h.2⟩, ?_⟩
  intro all n u fits whole can
  have lower := can.lower valid (fun r => slope * (A.part S g r).length - drop) (fun r _ v can => by
    have can := can.widen subset_next
    have := f.floors_le valid set all hb part_sublist (fits_below fits) whole can
    obtain ⟨_, plan, _⟩ := can
    have := under _ (List.mem_range.2 (Nat.lt_succ_of_le
      (f.capacity_ge valid set all hb (fits_below fits) part_sublist plan)))
    omega) (Nat.zero_le _)
  have each : sumOf (List.range A.replies) (fun r => slope * (A.part S g r).length) ≤
      sumOf (List.range A.replies) fun r =>
        (slope * (A.part S g r).length - drop) + drop * min 1 (A.part S g r).length :=
    sumOf_le fun r _ => by cases (A.part S g r).length <;> simp; omega
  have size := length_eq_parts valid S g
  rw [sumOf_congr (L := S) fun s hs => if_neg (thin.2 s hs), sumOf_const] at size
  rw [sumOf_add, sumOf_mul, sumOf_mul] at each
  have := Nat.mul_le_mul_left drop (count_of_few thin.1)
  rw [size, atPrice_own (g := g)] at enough
  simp only [Nat.mul_zero, Nat.add_zero] at enough
  omega

/-- Looks through the class of a guess for a lower one. -/
def lowerInClass (copies : List (A.Copy H S H S)) (g : Nat) :
    Option { h // h < g ∧ A.AsGood H S g h } :=
  Id.run do
    let mut found : Array { h // A.AsGood H S g h } := #[⟨g, .refl⟩]
    let mut seen : Std.HashSet Nat := {g}
    for i in [:A.guesses] do
      let some ⟨h, good⟩ := found[i]? | break
      for copy in copies do
        let image := copy.ψ h
        if lower : image < g then return some ⟨image, lower, good.trans (copy.asGood h)⟩
        if !seen.contains image then
          seen := seen.insert image
          found := found.push ⟨image, good.trans (copy.asGood h)⟩
    return none

/-- The `bound` step, which a `core` gives one more way to refute a guess. It fails with the first
guess for which the bound is not shown. The tests come cheapest first, and the count of replies is
left out unless `counts`. -/
def bound (valid : A.Valid) (facts : Facts A.Lower) (set : A.IsSet S) (open_ : ¬A.Done S)
    (hb : 1 ≤ b) (copies : List (A.Copy H S H S)) (cap total : Nat)
    (f : A.Formula H S b (capBelow cap)) (counts : Bool) (refuted : Nat → Bool)
    (refutes : ∀ g, refuted g → A.Good H S b cap total g) :
    Except Nat (PLift (A.Lower H S cap total)) := do
  let floors := f.floors total
  let need := total - A.atPrice S A.guessPrice
  let tooFew := if counts then f.tooFew floors need else ⟨0, nofun⟩
  let counter := if tooFew.1 = 0 then none else some (A.counter S)
  let good ← allBelow (P := A.Good H S b cap total) A.guesses
    (fun g => counter.any (·.thin tooFew g) || !decide (A.May H S g) || refuted g ||
      copies.any (·.ψ g < g) ||
      let sizes := A.tally g S (.replicate (A.replies + 1) 0)
      lacks (fun r => min 1 (sizes.getD (r + 1) 0)) A.replies (b + 1) != 0 &&
        (lacks (fun r => floors.getD (sizes.getD (r + 1) 0) 0) A.replies need == 0 ||
          byParts facts f g total) ||
      (lowerInClass copies g).isSome)
    fun g earlier test may => by
      have mirrored : ∀ h < g, A.AsGood H S g h → A.Good H S b cap total g := fun h lt same may =>
        have ⟨may, few, can⟩ := same may
        have good := earlier h lt may
        ⟨few b good.1, fun all n u fits whole c => good.2 all n u fits whole (can n u c)⟩
      simp only [may, decide_true, Bool.not_true, Bool.or_false, Bool.or_eq_true, Bool.and_eq_true,
        List.any_eq_true, decide_eq_true_eq, lacks_eq, bne_iff_ne, beq_iff_eq] at test
      obtain ((thin | other) | ⟨copy, _, lt⟩) | ⟨count, test⟩ | found := test
      · obtain ⟨c, ready, thin⟩ := (Option.any_eq_true ..).1 thin
        have ⟨_, _, under⟩ := tooFew.2 fun zero => by simp [counter, zero] at ready
        exact under.good valid set hb (c.thin_spec may.1 thin) may
      · exact refutes g other may
      · exact mirrored _ lt (copy.asGood g) may
      · rw [sumOf_congr fun r hr => by rw [tally_eq (List.mem_range.1 hr)]] at count
        refine ⟨few_of_count valid (by omega), fun all n u fits whole can => ?_⟩
        obtain sizes | parts := test
        case inr => exact byParts_sound valid set all hb parts fits can
        rw [Nat.sub_sub, Nat.sub_eq_zero_iff_le, atPrice_own (g := g)] at sizes
        refine Nat.le_trans sizes (can.lower valid _ (fun r hr v can => ?_) (Nat.zero_le _))
        rw [tally_eq hr]
        exact f.floors_le valid set all hb part_sublist (fits_below fits) whole
          (can.widen subset_next)
      · have ⟨h, lt, same⟩ := Option.get _ found
        exact mirrored h lt same may
  return ⟨lower_of_good open_ good.down⟩

end Arena
