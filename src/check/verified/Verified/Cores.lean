import Verified.Bounds
/-! Format 3: what subsets show about a set, and rooms. -/

namespace Arena
variable {A : Arena} {S T : List Nat} {g n u cap total b : Nat} {δ : Nat → Nat} {H : List Clue}

theorem Plan.sublist (listed : ¬A.onlyPossible) (plan : A.Plan n H S δ) (sub : T.Sublist S) :
    A.Plan n H T δ := by
  induction n generalizing H S T δ with
  | zero => exact Nat.le_trans sub.length_le plan
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := plan
    · exact .inl (Nat.le_trans sub.length_le h)
    · exact .inr ⟨g, ⟨may.1, fun h => absurd h listed, may.2.2⟩, fun s hs => pos s (sub.subset hs),
        fun r => ih (parts r) (sub.filter _)⟩

theorem Lower.superset (listed : ¬A.onlyPossible) (sub : T.Sublist S) (h : A.Lower H T cap total) :
    A.Lower H S cap total := fun n u fits ⟨δ, plan, cost⟩ =>
  h n u fits ⟨δ, plan.sublist listed sub, Nat.le_trans (sumOf_sublist sub) cost⟩

/-- Whether one part of the guess holds all of a core, and has all of its clues. -/
def keepsTogether (H : List Clue) (core : Fact A.Lower) (g : Nat) : Bool :=
  let key := A.key g (core.set.headD 0)
  core.set.all (A.key g · == key) && key != 0 && core.clues ⊆ A.next H g (key - 1)

theorem refutes_of_together (listed : ¬A.onlyPossible) {core : Fact A.Lower}
    (sub : core.set.Sublist S) (deep : capBelow cap ≤ core.cap) (h : keepsTogether H core g)
    (fits : Fits (n + 1) cap) (can : A.CanOpen g n H S u) : core.total ≤ u := by
  obtain ⟨δ, ⟨_, pos, parts⟩, cost⟩ := can
  obtain ⟨_, T, _, _, lower⟩ := core
  simp only [keepsTogether, Bool.and_eq_true, bne_iff_ne, List.all_eq_true, beq_iff_eq,
    decide_eq_true_eq] at h deep
  have fits := fits_below fits
  have whole : A.part T g (A.key g (T.headD 0) - 1) = T :=
    List.filter_eq_self.2 fun s hs => by have := h.1.1 s hs; simp only [beq_iff_eq]; omega
  have plan := (parts (A.key g (T.headD 0) - 1)).sublist listed (T := A.part T g _) (sub.filter _)
  rw [whole] at plan
  exact lower n u (by unfold Fits at *; omega) ⟨_, plan.widen h.2,
    Nat.le_trans (sumOf_le fun s hs => Nat.mul_le_mul_left _ (by
      rw [← Nat.sub_add_cancel (pos s (sub.subset hs)), price_succ]; simp))
      (Nat.le_trans (sumOf_sublist sub) cost)⟩

/-- No subset of `S` with more than `room` secrets can be finished within `n`. -/
def Room (A : Arena) (H : List Clue) (S : List Nat) (n room : Nat) : Prop :=
  ∀ T δ, T.Sublist S → A.Plan n H T δ → T.length ≤ room

theorem Room.next {before room} (h : A.Room H S n before) (valid : A.Valid) (positive : 1 ≤ room)
    (each : ∀ g < A.guesses, A.May H S g →
      S.length ≤ room + sumOf (List.range A.replies) fun r => (A.part S g r).length - before) :
    A.Room H S (n + 1) room := by
  rintro T δ sub (done | ⟨g, may, _, parts⟩)
  · unfold Done at done; split at done <;> omega
  have := each g may.1 (may.widen (fun _ => id) sub.subset)
  have := length_eq_parts valid S g
  have := length_eq_parts valid T g
  have := sumOf_sublist (f := fun s => if A.key g s = 0 then 1 else 0) sub
  have split : sumOf (List.range A.replies)
      (fun r => (A.part T g r).length + ((A.part S g r).length - before)) ≤
      sumOf (List.range A.replies) fun r => (A.part S g r).length := sumOf_le fun r _ => by
    have := h _ _ (part_sublist.trans sub) ((parts r).widen subset_next)
    have : (A.part T g r).length ≤ (A.part S g r).length := (sub.filter _).length_le
    omega
  rw [sumOf_add] at split
  omega

/-- Proves the rooms in turn, from the one for `n + 1` on, and gives the last. It fails with a
guess. -/
def rooms (valid : A.Valid) (n : Nat) (before : { room // A.Room H S n room }) :
    (claims : List Nat) → Except Nat { room // A.Room H S (n + claims.length) room }
  | [] => .ok before
  | claim :: claims => do
    let room := max 1 claim
    let need := S.length - room
    let each ← allBelow (n := A.guesses)
      (P := fun g => A.May H S g →
        S.length ≤ room + sumOf (List.range A.replies) fun r => (A.part S g r).length - before)
      (fun g => !decide (A.May H S g) ||
        let sizes := A.tally g S (.replicate (A.replies + 1) 0)
        lacks (fun r => sizes.getD (r + 1) 0 - before) A.replies need == 0)
      fun g _ test may => by
        simp only [may, decide_true, Bool.not_true, Bool.false_or, lacks_eq, beq_iff_eq] at test
        rw [sumOf_congr fun r hr => by rw [tally_eq (List.mem_range.1 hr)]] at test
        omega
    let last ← rooms valid (n + 1) ⟨room, before.2.next valid (Nat.le_max_left ..) each.down⟩ claims
    return ⟨last, by simpa [Nat.add_assoc, Nat.add_comm 1] using last.2⟩

def Formula.limit (f : A.Formula H S b cap) {room} (h : A.Room H S n room) : A.Formula H S b cap :=
  if covers : cap ≤ n ∧ cap < anyCap then
    { f with
      capacity := min f.capacity room
      capacity_ge := fun valid set few hb fits sub plan => Nat.le_min.2
        ⟨f.capacity_ge valid set few hb fits sub plan,
          h _ _ sub (plan.mono (by unfold Fits at fits; omega) fun _ _ => Nat.min_le_left ..)⟩ }
  else f

/-- The `core` step. Cores in `used` that do not apply are ignored. Those that do refute more
guesses than a count of replies would. -/
def core (valid : A.Valid) (facts : Facts A.Lower) (set : A.IsSet S) (open_ : ¬A.Done S)
    (copies : List (A.Copy H S H S)) (cap : Nat) (used : List (Fact A.Lower)) (claims : List Nat) :
    Except Nat (PLift (A.Lower H S cap infinite)) := do
  let room ←
    rooms (H := H) (S := S) valid 0 ⟨if A.mustHit then 0 else 1, fun _ _ _ done => done⟩ claims
  let cores := used.filter fun core =>
    ¬A.onlyPossible ∧ capBelow cap ≤ core.cap ∧ core.total = infinite ∧ core.set.Sublist S
  bound valid facts set open_ (Nat.le_add_left 1 S.length) copies cap infinite
    ((A.formula H S _ _).limit room.2) cores.isEmpty
    (fun g => cores.any (keepsTogether H · g)) fun g h _ => by
      obtain ⟨core, member, together⟩ := List.any_eq_true.1 h
      have ⟨listed, deep, total, sub⟩ := of_decide_eq_true (List.mem_filter.1 member).2
      exact ⟨few_size, fun _ n u fits _ can =>
        total ▸ refutes_of_together listed sub deep together fits can⟩

end Arena
