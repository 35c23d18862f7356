import Std.Data.HashMap
import Std.Data.HashSet
import Verified.Copies
/-! The facts that have been checked, and the `bound` and `play` steps. A fact carries its proof,
which the compiler leaves out of the program. -/

/-- Stands for `none`. A conclusion checks that no policy within its cap can cost so much. -/
def infinite : Nat := 2 ^ 62

structure Fact (Says : List Nat → Nat → Nat → Prop) where
  set : List Nat
  (cap total : Nat)
  proof : Says set cap total

/-- By the hash of the set, which is not trusted: sets are compared in full. -/
abbrev Facts (Says : List Nat → Nat → Nat → Prop) := Std.HashMap UInt64 (List (Fact Says))

def Facts.near {Says} (facts : Facts Says) (S : List Nat) : List (Fact Says) := facts.getD (hash S) []

def Facts.add {Says} (facts : Facts Says) (fact : Fact Says) : Facts Says :=
  facts.insert (hash fact.set) (fact :: facts.near fact.set)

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
variable {A : Arena} {S : List Nat} {g cap b total : Nat}

def atPrice (A : Arena) (S : List Nat) (price : Nat) : Nat := sumOf S fun s => A.weight s * price

def knownLower (facts : Facts A.Lower) (S : List Nat) (cap : Nat) : { t // A.Lower S cap t } :=
  have each {k n u} (fits : Fits n cap) (can : A.Can n S u) (deep : ∀ δ, A.Plan n S δ → ∀ s ∈ S, k ≤ δ s) :
      A.atPrice S (A.leastPrice cap k) ≤ u :=
    let ⟨δ, plan, cost⟩ := can
    Nat.le_trans (sumOf_le fun s hs => Nat.mul_le_mul_left _ (leastPrice_le fits (deep δ plan s hs))) cost
  if done : A.Done S then
    ⟨A.atPrice S (A.leastPrice cap 0), fun _ _ fits can => each fits can fun _ _ _ _ => Nat.zero_le _⟩
  else if zero : cap = 0 then ⟨infinite, fun n u fits can => by
    obtain ⟨m, _, rfl, _⟩ := can.opens done
    simp [Fits, anyCap, zero] at fits⟩
  else (facts.near S).foldl (init := ⟨if S.length = 1 then A.atPrice S (A.leastPrice cap 1) else 0,
    fun n u fits can => by
      split
      · exact each fits can fun _ plan => plan.pos done
      · omega⟩) fun best fact =>
    if h : cap ≤ fact.cap ∧ best.1 < fact.total ∧ fact.set = S then
      ⟨fact.total, fun n u fits can =>
        fact.proof n u (by unfold Fits at *; omega) (h.2.2 ▸ can)⟩
    else best

def knownUpper (facts : Facts A.Upper) (S : List Nat) (cap : Nat) : Option { t // A.Upper S cap t } :=
  if done : A.Done S then
    some ⟨A.atPrice S (A.price cap 0), cap, .inl (Nat.le_refl _), fun _ => 0, done.plan, Nat.le_refl _⟩
  else (facts.near S).foldl (init := none) fun best fact =>
    if h : fact.cap ≤ cap ∧ best.all (fact.total < ·.1) ∧ fact.set = S then
      some ⟨fact.total, let ⟨n, fits, can⟩ := fact.proof
        ⟨n, by unfold Fits at *; omega, h.2.2 ▸ can⟩⟩
    else best

/-- All parts of a guess in one pass, by the number of the reply. -/
def parts (A : Arena) (S : List Nat) (g : Nat) : Array (List Nat) :=
  S.foldr (fun s parts => parts.modify (A.key g s) (s :: ·)) (.replicate (A.replies + 1) [])

theorem parts_eq {r} (h : r < A.replies) : (A.parts S g).getD (r + 1) [] = A.part S g r := by
  suffices (A.parts S g)[r + 1]? = some (A.part S g r) by simp [this]
  induction S with
  | nil => simp [parts, part, h]
  | cons s S ih =>
    simp only [parts, part, List.foldr_cons, Array.getElem?_modify, List.filter_cons] at ih ⊢
    by_cases e : A.key g s = r + 1 <;> simp [e, ih]

/-- Adds the size of each part to `sizes`. This is the innermost loop. -/
def tally (A : @& Arena) (g : @& Nat) : (S : @& List Nat) → (sizes : Array Nat) → Array Nat
  | [], sizes => sizes
  | s :: S, sizes =>
    let key := A.key g s
    tally A g S (if h : key < sizes.size then sizes.set key (sizes[key] + 1) else sizes)

theorem tally_eq {r} (h : r < A.replies) :
    (A.tally g S (.replicate (A.replies + 1) 0)).getD (r + 1) 0 = (A.part S g r).length := by
  suffices ∀ sizes k, sizes[r + 1]? = some k →
      (A.tally g S sizes)[r + 1]? = some (k + (A.part S g r).length) by
    simp [this (.replicate (A.replies + 1) 0) 0 (by simp [h])]
  induction S with
  | nil => simp [tally, part]
  | cons s S ih =>
    intro sizes k hk
    simp only [tally, part, List.filter_cons] at ih ⊢
    by_cases e : A.key g s = r + 1
    · rw [ih _ (k + 1) (by grind)]; simp [e]; omega
    · rw [ih _ k (by grind)]; simp [e]

/-- The size formula for the parts of `S`, which have `cap` guesses. -/
structure Formula (A : Arena) (S : List Nat) (b cap : Nat) where
  prices : Array Nat
  capacity : Nat
  prices_le : ∀ k, prices.getD k 0 ≤ A.prices b cap k
  capacity_ge : ∀ {n T δ}, A.Valid → A.IsSet S → A.AllFew S b → 1 ≤ b → Fits n cap → T.Sublist S →
    A.Plan n T δ → T.length ≤ capacity

def formula (A : Arena) (S : List Nat) (b cap : Nat) : A.Formula S b cap where
  prices := .ofFn (n := S.length + 1) fun k => A.prices b cap k
  capacity := if anyCap ≤ cap then S.length else min S.length (A.room b cap)
  prices_le k := by simp [Array.getElem?_ofFn]; split <;> simp
  capacity_ge valid set few hb fits sub plan := by
    split
    next => exact sub.length_le
    next h =>
      exact Nat.le_min.2 ⟨sub.length_le, size_le_room valid set few hb sub plan (fits.resolve_right h)⟩

def Formula.bound (f : A.Formula S b cap) (T : List Nat) : Nat :=
  if A.Done T then 0
  else if f.capacity < T.length then infinite
  else A.byWeights (fun k => max (k * A.leastPrice cap 1) (f.prices.getD k 0)) T 0 0

theorem Formula.lower (f : A.Formula S b cap) (valid : A.Valid) (set : A.IsSet S)
    (few : A.AllFew S b) (hb : 1 ≤ b) {T} (sub : T.Sublist S) : A.Lower T cap (f.bound T) := by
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
def byParts (facts : Facts A.Lower) (f : A.Formula S b (capBelow cap)) (g total : Nat) : Bool :=
  let parts := A.parts S g
  lacks (n := A.replies) (need := total - A.ownCost S g (A.leastPrice (capBelow cap) 0)) (fun r =>
    let part := parts.getD (r + 1) []
    if part.isEmpty then 0 else max (f.bound part) (knownLower facts part (capBelow cap))) == 0

theorem byParts_sound {facts} {f : A.Formula S b (capBelow cap)} (valid : A.Valid) (set : A.IsSet S)
    (few : A.AllFew S b) (hb : 1 ≤ b) (h : byParts facts f g total) {n u} (fits : Fits (n + 1) cap)
    (can : A.CanOpen g n S u) : total ≤ u := by
  simp only [byParts, lacks_eq, beq_iff_eq, Nat.sub_sub, Nat.sub_eq_zero_iff_le] at h
  refine Nat.le_trans h (can.lower valid _ (fun r hr v can => ?_)
    (leastPrice_le (fits_below fits) (Nat.le_refl _)))
  rw [parts_eq hr]
  split
  · omega
  · exact Nat.max_le.2 ⟨f.lower valid set few hb part_sublist n v (fits_below fits) can,
      (knownLower facts _ _).2 n v (fits_below fits) can⟩

theorem few_of_count (valid : A.Valid)
    (h : sumOf (List.range A.replies) (fun r => min 1 (A.part S g r).length) ≤ b) : A.Few S b g := by
  refine ⟨(List.range A.replies).filter fun r => 0 < (A.part S g r).length, ?_, fun s hs r key => ?_⟩
  · rw [← Nat.mul_one (List.length _), ← sumOf_const, sumOf_filter]
    exact Nat.le_trans (sumOf_le fun r _ => by simp only [decide_eq_true_eq]; split <;> omega) h
  · have := valid.key_le g s
    have := List.length_pos_of_mem (mem_part.2 ⟨hs, key⟩)
    simp; omega

/-- What a `bound` step needs of each guess. It may assume the bound for fewer guesses, which
settles a guess that leaves the set whole. -/
def Good (A : Arena) (S : List Nat) (b cap total g : Nat) : Prop := A.May S g → A.Few S b g ∧
  (A.AllFew S b → ∀ n u, Fits (n + 1) cap → (∀ v, A.Can n S v → total ≤ v) → A.CanOpen g n S u →
    total ≤ u)

theorem lower_of_good (open_ : ¬A.Done S) (good : ∀ g < A.guesses, A.Good S b cap total g) :
    A.Lower S cap total := by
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
def Formula.floors (f : A.Formula S b cap) (total : Nat) : Array Nat :=
  let lightest := (S.map A.weight).min?.getD 0
  .ofFn (n := S.length + 1) fun k =>
    if k = S.length then total else if f.capacity < k then infinite else lightest * f.prices.getD k 0

theorem Formula.floors_le (f : A.Formula S b cap) (valid : A.Valid) (set : A.IsSet S)
    (few : A.AllFew S b) (hb : 1 ≤ b) {T n v} (sub : T.Sublist S) (fits : Fits n cap)
    (whole : ∀ v, A.Can n S v → total ≤ v) (can : A.Can n T v) :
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

/-- Looks through the class of a guess for a lower one. -/
def lowerInClass (copies : List (A.Copy S S)) (g : Nat) : Option { h // h < g ∧ A.AsGood S g h } :=
  Id.run do
    let mut found : Array { h // A.AsGood S g h } := #[⟨g, .refl⟩]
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

def Refutes (A : Arena) (S : List Nat) (cap total g : Nat) : Prop :=
  ∀ n u, Fits (n + 1) cap → A.CanOpen g n S u → total ≤ u

/-- The `bound` step, which a `core` gives one more way to refute a guess. It fails with the first
guess for which the bound is not shown. -/
def bound (valid : A.Valid) (facts : Facts A.Lower) (set : A.IsSet S) (open_ : ¬A.Done S)
    (hb : 1 ≤ b) (copies : List (A.Copy S S)) (cap total : Nat) (f : A.Formula S b (capBelow cap))
    (refuted : Nat → Bool) (refutes : ∀ g, refuted g → A.Refutes S cap total g) :
    Except Nat (PLift (A.Lower S cap total)) := do
  let floors := f.floors total
  let need := total - A.atPrice S A.guessPrice
  let good ← allBelow (P := A.Good S b cap total) A.guesses
    (fun g => !decide (A.May S g) ||
      let sizes := A.tally g S (.replicate (A.replies + 1) 0)
      lacks (fun r => min 1 (sizes.getD (r + 1) 0)) A.replies (b + 1) != 0 &&
        (lacks (fun r => floors.getD (sizes.getD (r + 1) 0) 0) A.replies need == 0 ||
          refuted g || copies.any (·.ψ g < g) || byParts facts f g total) ||
      (lowerInClass copies g).isSome)
    fun g earlier test may => by
      have mirrored : ∀ h < g, A.AsGood S g h → A.Good S b cap total g := fun h lt same may =>
        have ⟨may, few, can⟩ := same may
        have good := earlier h lt may
        ⟨few b good.1, fun all n u fits whole c => good.2 all n u fits whole (can n u c)⟩
      simp only [may, decide_true, Bool.not_true, Bool.false_or, Bool.or_eq_true, Bool.and_eq_true,
        List.any_eq_true, decide_eq_true_eq, lacks_eq, bne_iff_ne, beq_iff_eq] at test
      obtain ⟨count, test⟩ | found := test
      case inr => have ⟨h, lt, same⟩ := Option.get _ found; exact mirrored h lt same may
      rw [sumOf_congr fun r hr => by rw [tally_eq (List.mem_range.1 hr)]] at count
      have few : A.Few S b g := few_of_count valid (by omega)
      obtain ((sizes | other) | ⟨copy, _, lt⟩) | parts := test
      · refine ⟨few, fun all n u fits whole can => ?_⟩
        rw [Nat.sub_sub, Nat.sub_eq_zero_iff_le] at sizes
        rw [show A.atPrice S A.guessPrice = A.ownCost S g 0 by simp [atPrice, ownCost]] at sizes
        refine Nat.le_trans sizes (can.lower valid _ (fun r hr v can => ?_) (Nat.zero_le _))
        rw [tally_eq hr]
        exact f.floors_le valid set all hb part_sublist (fits_below fits) whole can
      · exact ⟨few, fun _ n u fits _ => refutes g other n u fits⟩
      · exact mirrored _ lt (copy.asGood g) may
      · exact ⟨few, fun all n u fits _ => byParts_sound valid set all hb parts fits⟩
  return ⟨lower_of_good open_ good.down⟩

theorem allFew_size : A.AllFew S (S.length + 1) := fun g _ =>
  ⟨S.map (A.key g · - 1), by simp, fun s hs r key => List.mem_map.2 ⟨s, hs, by omega⟩⟩

/-- What some forced guesses come to, by the facts about the parts that they leave. -/
def upperAfter (valid : A.Valid) (facts : Facts A.Upper) :
    (forced S : List Nat) → (cap : Nat) → Option { t // A.UpperAfter forced S cap t }
  | [], S, cap => knownUpper facts S cap
  | g :: rest, S, cap =>
    let parts := A.parts S g
    let ofPart (T : List Nat) : Option { t // A.UpperAfter (still rest T) T (capBelow cap) t } :=
      if h : 2 ≤ T.length then
        (upperAfter valid facts rest T (capBelow cap)).map fun ⟨t, upper⟩ =>
          ⟨t, by rw [still, if_pos h]; exact upper⟩
      else (knownUpper facts T (capBelow cap)).map fun ⟨t, upper⟩ =>
        ⟨t, by rw [still, if_neg h]; exact upper⟩
    let known := Array.ofFn (n := A.replies) fun r => (ofPart (parts.getD (r + 1) [])).map (·.1)
    if h : 1 ≤ cap ∧ A.May S g ∧ ∀ r < A.replies, (known.getD r none).isSome then
      some ⟨_, upperAfter_cons valid h.2.1 h.1 (fun r => (known.getD r none).getD 0) fun r hr => by
        have e : known.getD r none = (ofPart (parts.getD (r + 1) [])).map (·.1) := by
          simp only [known, Array.getD, Array.size_ofFn, hr, dite_true, Array.getInternal_eq_getElem,
            Array.getElem_ofFn]
        have some := h.2.2 r hr
        rw [e] at some ⊢
        rw [show parts.getD (r + 1) [] = A.part S g r from parts_eq hr] at some ⊢
        generalize ofPart (A.part S g r) = found at some ⊢
        match found, some with
        | .some t, _ => exact t.2⟩
    else none

/-- What they come to at least. -/
def lowerAfter (valid : A.Valid) (facts : Facts A.Lower) :
    (forced S : List Nat) → A.IsSet S → (cap : Nat) → { t // A.LowerAfter forced S cap t }
  | [], S, _, cap => knownLower facts S cap
  | g :: rest, S, set, cap =>
    if barred : cap = 0 ∨ ¬A.May S g then ⟨infinite, fun n u fits ⟨_, ⟨m, e, may, _⟩, _⟩ => by
      simp [Fits, anyCap, e, barred.resolve_right (not_not_intro may)] at fits⟩
    else
      let f := A.formula S (S.length + 1) (capBelow cap)
      let ofPart (T : List Nat) (sub : T.Sublist S) : { t // A.LowerAfter (still rest T) T (capBelow cap) t } :=
        if h : still rest T = [] then
          ⟨max (f.bound T) (knownLower facts T (capBelow cap)), fun n u fits can =>
            have can : A.CanAfter [] n T u := h ▸ can
            Nat.max_le.2 ⟨f.lower valid set allFew_size (by omega) sub n u fits can,
              (knownLower facts _ _).2 n u fits can⟩⟩
        else
          let t := lowerAfter valid facts rest T (set.sublist sub) (capBelow cap)
          ⟨t, by rw [show still rest T = rest by unfold still at *; grind]; exact t.2⟩
      ⟨A.ownCost S g (A.leastPrice (capBelow cap) 0) +
          sumOf (List.range A.replies) fun r => ofPart (A.part S g r) part_sublist, fun n u fits can => by
        obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := let ⟨_, ⟨m, e, _⟩, _⟩ := can; ⟨m, e⟩
        exact can.lower valid _ (fun r _ v => (ofPart _ part_sublist).2 m v (fits_below fits))
          (leastPrice_le (fits_below fits) (Nat.le_refl _))⟩

end Arena
