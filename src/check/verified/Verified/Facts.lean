import Std.Data.HashMap
import Verified.Plans
/-! The facts that have been checked. Each carries its proof, which the compiler leaves out of the
program. -/

/-- Stands for `none`. A conclusion checks that no policy within its cap can cost so much. -/
def infinite : Nat := 2 ^ 62

structure Fact (Says : List Clue → List Nat → Nat → Nat → Prop) where
  clues : List Clue
  set : List Nat
  (cap total : Nat)
  proof : Says clues set cap total

/-- By the hash of the set, which is not trusted: sets are compared in full. -/
abbrev Facts (Says : List Clue → List Nat → Nat → Nat → Prop) :=
  Std.HashMap UInt64 (List (Fact Says))

def Facts.near {Says} (facts : Facts Says) (S : List Nat) : List (Fact Says) :=
  facts.getD (hash S) []

def Facts.add {Says} (facts : Facts Says) (fact : Fact Says) : Facts Says :=
  facts.insert (hash fact.set) (fact :: facts.near fact.set)

namespace Arena
variable {A : Arena} {S : List Nat} {H : List Clue} {g cap b total : Nat}

def atPrice (A : Arena) (S : List Nat) (price : Nat) : Nat := sumOf S fun s => A.weight s * price

def knownLower (facts : Facts A.Lower) (H : List Clue) (S : List Nat) (cap : Nat) :
    { t // A.Lower H S cap t } :=
  have each {k n u} (fits : Fits n cap) (can : A.Can n H S u)
      (deep : ∀ δ, A.Plan n H S δ → ∀ s ∈ S, k ≤ δ s) : A.atPrice S (A.leastPrice cap k) ≤ u :=
    let ⟨δ, plan, cost⟩ := can
    Nat.le_trans (sumOf_le fun s hs =>
      Nat.mul_le_mul_left _ (leastPrice_le fits (deep δ plan s hs))) cost
  if done : A.Done S then
    ⟨A.atPrice S (A.leastPrice cap 0),
      fun _ _ fits can => each fits can fun _ _ _ _ => Nat.zero_le _⟩
  else if zero : cap = 0 then ⟨infinite, fun n u fits can => by
    obtain ⟨m, _, rfl, _⟩ := can.opens done
    simp [Fits, anyCap, zero] at fits⟩
  else (facts.near S).foldl (init := ⟨if S.length = 1 then A.atPrice S (A.leastPrice cap 1) else 0,
    fun n u fits can => by
      split
      · exact each fits can fun _ plan => plan.pos done
      · omega⟩) fun best fact =>
    if h : cap ≤ fact.cap ∧ best.1 < fact.total ∧ fact.set = S ∧ fact.clues ⊆ H then
      ⟨fact.total, fun n u fits can =>
        fact.proof.narrow h.2.2.2 n u (by unfold Fits at *; omega) (h.2.2.1 ▸ can)⟩
    else best

abbrev hitsAll (A : Arena) (H : List Clue) (S : List Nat) : Prop :=
  A.May H S (A.hitter (S.headD 0)) ∧ ∀ s ∈ S, A.key (A.hitter (S.headD 0)) s = 0

def knownUpper (facts : Facts A.Upper) (H : List Clue) (S : List Nat) (cap : Nat) :
    Option { t // A.Upper H S cap t } :=
  if done : A.Done S then
    some ⟨A.atPrice S (A.price cap 0), cap, .inl (Nat.le_refl _),
      fun _ => 0, done.plan, Nat.le_refl _⟩
  else if lone : S.length = 1 ∧ 1 ≤ cap ∧ A.hitsAll H S then
    some ⟨A.atPrice S (A.price cap 1), cap, .inl (Nat.le_refl _), fun _ => 1, by
      obtain ⟨_, positive, may, hits⟩ := lone
      obtain ⟨n, rfl⟩ : ∃ n, cap = n + 1 := ⟨cap - 1, by omega⟩
      refine .inr ⟨_, may, fun _ _ => Nat.le_refl _, fun r => Done.plan ?_⟩
      rw [part, List.filter_eq_nil_iff.2 fun s hs => by rw [hits s hs]; simp]
      exact Nat.zero_le _, Nat.le_refl _⟩
  else (facts.near S).foldl (init := none) fun best fact =>
    if h : fact.cap ≤ cap ∧ best.all (fact.total < ·.1) ∧ fact.set = S ∧ H ⊆ fact.clues then
      some ⟨fact.total, let ⟨n, fits, can⟩ := fact.proof.widen h.2.2.2
        ⟨n, by unfold Fits at *; omega, h.2.2.1 ▸ can⟩⟩
    else best

end Arena
