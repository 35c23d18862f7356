import Verified.Plans
/-! The size formula: what a set costs at least, if no guess leaves more than `b` parts. -/

namespace Arena
variable (A : Arena)

def Few (S : List Nat) (b g : Nat) : Prop :=
  ∃ rs : List Nat, rs.length ≤ b ∧ ∀ s ∈ S, ∀ r, A.key g s = r + 1 → r ∈ rs

def AllFew (H : List Clue) (S : List Nat) (b : Nat) : Prop := ∀ g, A.May H S g → A.Few S b g

/-- How many secrets the fullest tree finishes within some guesses. -/
def room (b : Nat) : Nat → Nat
  | 0 => if A.mustHit then 0 else 1
  | d + 1 => b * room b d + if A.mustHit then 1 else 0

/-- How much of `room b d` a secret of depth `k` takes up. -/
def share (b d k : Nat) : Nat := if k ≤ d then (if A.mustHit then 1 else b ^ (d - k)) else 0

/-- A lower bound on the sum of the depths of `k` secrets. It holds for any `d`, and is best for
the depth of the fullest tree. -/
def depthsAt (b d k : Nat) : Nat :=
  if A.mustHit then sumOf (List.range d) fun j => k - A.room b j
  else (k * ((b - 1) * d + 1) - A.room b d + (b - 2)) / (b - 1)

def fullestDepth (b k : Nat) : (fuel d : Nat) → Nat
  | 0, d => d
  | fuel + 1, d => if k ≤ A.room b d then d else fullestDepth b k fuel (d + 1)

def depths (b k : Nat) : Nat := A.depthsAt b (A.fullestDepth b k k 0) k

/-- A lower bound on the sum of the prices of `k` secrets. -/
def prices (b cap k : Nat) : Nat :=
  match A.spare with
  | none => A.depths b k
  | some spare => if anyCap ≤ cap then 0 else if cap < spare then k else k - A.room b (cap - spare)

def firstWeight : List Nat → Nat
  | [] => 0
  | s :: _ => A.weight s

/-- Each drop in weight, times the depths of the secrets before it. -/
@[specialize] def byWeights (depths : Nat → Nat) : List Nat → (k sum : Nat) → Nat
  | [], _, sum => sum
  | s :: rest, k, sum =>
    byWeights depths rest (k + 1) (sum + (A.weight s - A.firstWeight rest) * depths (k + 1))

variable {A} {S T Q : List Nat} {b n : Nat} {δ : Nat → Nat} {H : List Clue}

theorem room_pow (h : A.mustHit = false) (d) : A.room b d = b ^ d := by
  induction d <;> simp [room, Nat.pow_succ, Nat.mul_comm, *]

theorem hits_le (valid : A.Valid) (set : A.IsSet T) {g} (hg : g < A.guesses) :
    (T.filter (A.key g · == 0)).length ≤ if A.mustHit then 1 else 0 := by
  have sub := set.sublist (List.filter_sublist (p := (A.key g · == 0)))
  have zero : ∀ s ∈ T.filter (A.key g · == 0), A.key g s = 0 := by simp
  generalize T.filter (A.key g · == 0) = H at *
  match H with
  | [] => simp
  | [s] => simp [(valid.hit g hg s (sub.2 s (by simp)) (zero s (by simp))).1]
  | s :: t :: _ =>
    have := (valid.hit g hg s (sub.2 s (by simp)) (zero s (by simp))).2 t (sub.2 t (by simp))
      (zero t (by simp))
    have := (List.pairwise_cons.1 sub.1).1 t (by simp)
    omega

/-- Kraft's inequality, for both goals. -/
theorem kraft (valid : A.Valid) (set : A.IsSet S) (few : A.AllFew H S b) (hb : 1 ≤ b)
    (sub : T.Sublist S) (plan : A.Plan n H T δ) (d : Nat) :
    sumOf T (fun s => A.share b d (δ s)) ≤ A.room b d := by
  have done : ∀ {T : List Nat} {δ : Nat → Nat} d, A.Done T →
      sumOf T (fun s => A.share b d (δ s)) ≤ A.room b d := by
    intro T δ d h
    unfold Done at h
    match T, hit : A.mustHit with
    | [], _ => simp
    | [s], false =>
      simp [share, room_pow hit, hit]
      split
      · exact Nat.pow_le_pow_right hb (by omega)
      · omega
    | _ :: _, true | _ :: _ :: _, false => simp [hit] at h
  induction n generalizing T δ d with
  | zero => exact done d plan
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := plan
    · exact done d h
    cases d with
    | zero =>
      refine Nat.le_trans (sumOf_le (g := fun _ => 0) fun s hs => ?_) (by simp [sumOf_const])
      have := pos s hs
      rw [share, if_neg (by omega)]; omega
    | succ d =>
      obtain ⟨rs, count, covers⟩ := few g (may.widen (fun _ => id) sub.subset)
      have each : sumOf rs _ ≤ sumOf rs fun _ => A.room b d :=
        sumOf_le fun r _ => ih ((part_sublist (A := A) (g := g) (r := r)).trans sub)
          ((parts r).widen subset_next) d
      have groups := sumOf_groups (L := T) (f := fun s => A.share b d (δ s - 1))
        (rs.map (· + 1)) (A.key g)
      rw [sumOf_map] at groups
      simp only [part, groups, sumOf_const] at each
      have hits := hits_le valid (set.sublist sub) may.1
      rw [← Nat.mul_one (List.length _), ← sumOf_const, sumOf_filter] at hits
      refine Nat.le_trans ?_
        (Nat.add_le_add (Nat.le_trans each (Nat.mul_le_mul_right _ count)) hits)
      rw [← sumOf_add]
      refine sumOf_le fun s hs => ?_
      cases key : A.key g s with
      | zero =>
        have := (valid.hit g may.1 s (set.2 s (sub.subset hs)) key).1
        simp only [share, this]; simp; split <;> omega
      | succ r =>
        have listed : 0 < (rs.map (· + 1)).count (r + 1) :=
          List.count_pos_iff.2 (List.mem_map.2 ⟨r, covers s (sub.subset hs) r key, rfl⟩)
        obtain ⟨k, hk⟩ : ∃ k, δ s = k + 1 := ⟨δ s - 1, by have := pos s hs; omega⟩
        have : A.share b (d + 1) (δ s) = A.share b d (δ s - 1) := by simp [share, hk]
        rw [this]
        exact Nat.le_trans (Nat.le_mul_of_pos_left _ listed) (Nat.le_add_right ..)

theorem size_le_room (valid : A.Valid) (set : A.IsSet S) (few : A.AllFew H S b) (hb : 1 ≤ b)
    (sub : T.Sublist S) (plan : A.Plan n H T δ) {cap} (fits : n ≤ cap) :
    T.length ≤ A.room b cap := by
  have := kraft valid set few hb sub (plan.mono (ε := fun _ => cap) fits fun _ _ => by omega) cap
  simpa [share, sumOf_const] using this

theorem bernoulli (c j : Nat) : c * j + 1 ≤ (c + 1) ^ j := by
  induction j with
  | zero => simp
  | succ j ih =>
    have : c * 1 ≤ c * (c + 1) ^ j := Nat.mul_le_mul_left c (by omega)
    grind

theorem depthsAt_le (kraft : ∀ d, sumOf Q (fun s => A.share b d (δ s)) ≤ A.room b d) (d) :
    A.depthsAt b d Q.length ≤ sumOf Q δ := by
  unfold depthsAt
  split
  next hit =>
    suffices sumOf (List.range d) (fun j => Q.length - A.room b j) ≤
        sumOf Q fun s => min (δ s) d from
      Nat.le_trans this (sumOf_le fun _ _ => Nat.min_le_left ..)
    induction d with
    | zero => simp
    | succ d ih =>
      have level : sumOf Q (fun s => min (δ s) d + 1) =
          sumOf Q fun s => min (δ s) (d + 1) + A.share b d (δ s) :=
        sumOf_congr fun s _ => by simp only [share, hit, if_true]; split <;> omega
      have : sumOf Q (fun s => min (δ s) d) ≤ sumOf Q fun s => min (δ s) (d + 1) :=
        sumOf_le fun _ _ => by omega
      rw [sumOf_add, sumOf_add, sumOf_const] at level
      have := kraft d
      simp [List.range_succ]; omega
  next hit =>
    by_cases small : b < 2
    · simp [show b - 1 = 0 by omega]
    obtain ⟨c, rfl⟩ : ∃ c, b = c + 1 := ⟨b - 1, by omega⟩
    have each : sumOf Q (fun _ => c * d + 1) ≤ sumOf Q fun s => c * δ s + A.share (c + 1) d (δ s) :=
      sumOf_le fun s _ => by
        simp only [share, hit]
        split
        next h =>
          obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le h
          have := bernoulli c j
          simp [Nat.mul_add]; omega
        next h =>
          have := Nat.mul_le_mul_left c (show d + 1 ≤ δ s by omega)
          rw [Nat.mul_add] at this; omega
    rw [sumOf_const, sumOf_add, sumOf_mul] at each
    have := kraft d
    rw [Nat.add_sub_cancel, Nat.div_le_iff_le_mul_add_pred (by omega)]
    omega

theorem prices_le (valid : A.Valid) (set : A.IsSet S) (few : A.AllFew H S b) (hb : 1 ≤ b)
    (sub : T.Sublist S) (plan : A.Plan n H T δ) {cap} (fits : Fits n cap) (some : Q.Sublist T) :
    A.prices b cap Q.length ≤ sumOf Q fun s => A.price n (δ s) := by
  have bound d := Nat.le_trans (sumOf_sublist some) (kraft valid set few hb sub plan d)
  unfold prices price
  cases A.spare with
  | none => exact depthsAt_le bound _
  | some spare =>
    simp only
    split
    next => omega
    next real =>
    have := fits.resolve_right real
    split
    · rw [sumOf_congr (g := fun _ => 1) fun s _ => if_pos (by omega), sumOf_const]; omega
    have each : sumOf Q (fun _ => 1) ≤
        sumOf Q fun s => (if n < δ s + spare then 1 else 0) + A.share b (cap - spare) (δ s) :=
      sumOf_le fun s _ => by
        have := Nat.pow_pos (n := cap - spare - δ s) hb
        unfold share; split; omega; rw [if_pos (by omega)]; split <;> omega
    rw [sumOf_const, sumOf_add] at each
    have := bound (cap - spare)
    omega

theorem byWeights_le (valid : A.Valid) {depths : Nat → Nat} (sorted : T.Pairwise (· < ·))
    (before : List Nat) (sum : Nat)
    (bound : ∀ Q : List Nat, Q.Sublist (before ++ T) → depths Q.length ≤ sumOf Q δ) :
    A.byWeights depths T before.length sum ≤
      sum + A.firstWeight T * sumOf before δ + sumOf T fun s => A.weight s * δ s := by
  induction T generalizing before sum with
  | nil => simp [byWeights, firstWeight]
  | cons s T ih =>
    have ⟨first, sorted⟩ := List.pairwise_cons.1 sorted
    have rest := ih sorted (before ++ [s])
      (sum + (A.weight s - A.firstWeight T) * depths (before.length + 1)) (by simpa using bound)
    have drop : A.firstWeight T ≤ A.weight s := by
      cases T with
      | nil => simp [firstWeight]
      | cons t _ => exact valid.heaviest_first s t (first t (by simp))
    obtain ⟨e, he⟩ := Nat.exists_eq_add_of_le drop
    have here := Nat.mul_le_mul_left e (bound (before ++ [s]) (by simp))
    rw [byWeights, show A.firstWeight (s :: T) = A.weight s from rfl]
    simp [he, Nat.mul_add, Nat.add_mul] at rest here ⊢
    omega

end Arena
