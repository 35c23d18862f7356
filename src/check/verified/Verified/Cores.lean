import Verified.Bounds
/-! Format 3: what subsets show about a set, and rooms. -/

namespace Arena
variable {A : Arena} {S T : List Nat} {g n u cap total b : Nat} {δ : Nat → Nat}

theorem Plan.sublist (listed : ¬A.onlyPossible) (plan : A.Plan n S δ) (sub : T.Sublist S) :
    A.Plan n T δ := by
  induction n generalizing S T δ with
  | zero => exact Nat.le_trans sub.length_le plan
  | succ n ih =>
    obtain h | ⟨g, may, pos, parts⟩ := plan
    · exact .inl (Nat.le_trans sub.length_le h)
    · exact .inr ⟨g, ⟨may.1, fun h => absurd h listed⟩, fun s hs => pos s (sub.subset hs),
        fun r => ih (parts r) (sub.filter _)⟩

theorem Lower.superset (listed : ¬A.onlyPossible) (sub : T.Sublist S) (h : A.Lower T cap total) :
    A.Lower S cap total := fun n u fits ⟨δ, plan, cost⟩ =>
  h n u fits ⟨δ, plan.sublist listed sub, Nat.le_trans (sumOf_sublist sub) cost⟩

/-- Whether one part of the guess holds all of `T`. -/
def keepsTogether (A : Arena) (T : List Nat) (g : Nat) : Bool :=
  let key := A.key g (T.headD 0)
  key != 0 && T.all (A.key g · == key)

theorem refutes_of_together (listed : ¬A.onlyPossible) (sub : T.Sublist S)
    (core : A.Lower T (capBelow cap) total) (h : A.keepsTogether T g) : A.Refutes S cap total g := by
  rintro n u fits ⟨δ, ⟨_, pos, parts⟩, cost⟩
  simp only [keepsTogether, Bool.and_eq_true, bne_iff_ne, List.all_eq_true, beq_iff_eq] at h
  have whole : A.part T g (A.key g (T.headD 0) - 1) = T :=
    List.filter_eq_self.2 fun s hs => by have := h.2 s hs; simp only [beq_iff_eq]; omega
  have plan := (parts (A.key g (T.headD 0) - 1)).sublist listed (T := A.part T g _) (sub.filter _)
  exact core n u (fits_below fits) ⟨_, whole ▸ plan,
    Nat.le_trans (sumOf_le fun s hs => Nat.mul_le_mul_left _ (by
      rw [← Nat.sub_add_cancel (pos s (sub.subset hs)), price_succ]; simp))
      (Nat.le_trans (sumOf_sublist sub) cost)⟩

/-- No subset of `S` with more than `room` secrets can be finished within `n`. -/
def Room (A : Arena) (S : List Nat) (n room : Nat) : Prop :=
  ∀ T δ, T.Sublist S → A.Plan n T δ → T.length ≤ room

theorem length_eq_parts (valid : A.Valid) (S g) : S.length =
    sumOf (List.range A.replies) (fun r => (A.part S g r).length) +
      sumOf S fun s => if A.key g s = 0 then 1 else 0 := by
  have parts := sum_parts (S := S) (g := g) valid fun _ => 1
  simp only [sumOf_const, Nat.mul_one] at parts
  rw [parts, ← sumOf_add, sumOf_congr (g := fun _ => 1) fun s _ => by split <;> rfl]
  simp [sumOf_const]

theorem Room.next {before room} (h : A.Room S n before) (valid : A.Valid) (positive : 1 ≤ room)
    (each : ∀ g < A.guesses, A.May S g →
      S.length ≤ room + sumOf (List.range A.replies) fun r => (A.part S g r).length - before) :
    A.Room S (n + 1) room := by
  rintro T δ sub (done | ⟨g, may, _, parts⟩)
  · unfold Done at done; split at done <;> omega
  have := each g may.1 ⟨may.1, fun p => sub.subset (may.2 p)⟩
  have := length_eq_parts valid S g
  have := length_eq_parts valid T g
  have := sumOf_sublist (f := fun s => if A.key g s = 0 then 1 else 0) sub
  have split : sumOf (List.range A.replies)
      (fun r => (A.part T g r).length + ((A.part S g r).length - before)) ≤
      sumOf (List.range A.replies) fun r => (A.part S g r).length := sumOf_le fun r _ => by
    have := h _ _ (part_sublist.trans sub) (parts r)
    have : (A.part T g r).length ≤ (A.part S g r).length := (sub.filter _).length_le
    omega
  rw [sumOf_add] at split
  omega

/-- Proves the rooms in turn, from the one for `n + 1` on, and gives the last. It fails with a guess. -/
def rooms (valid : A.Valid) (n : Nat) (before : { room // A.Room S n room }) :
    (claims : List Nat) → Except Nat { room // A.Room S (n + claims.length) room }
  | [] => .ok before
  | claim :: claims => do
    let room := max 1 claim
    let need := S.length - room
    let each ← allBelow (n := A.guesses)
      (P := fun g => A.May S g →
        S.length ≤ room + sumOf (List.range A.replies) fun r => (A.part S g r).length - before)
      (fun g => !decide (A.May S g) ||
        let sizes := A.tally g S (.replicate (A.replies + 1) 0)
        lacks (fun r => sizes.getD (r + 1) 0 - before) A.replies need == 0)
      fun g _ test may => by
        simp only [may, decide_true, Bool.not_true, Bool.false_or, lacks_eq, beq_iff_eq] at test
        rw [sumOf_congr fun r hr => by rw [tally_eq (List.mem_range.1 hr)]] at test
        omega
    let last ← rooms valid (n + 1) ⟨room, before.2.next valid (Nat.le_max_left ..) each.down⟩ claims
    return ⟨last, by simpa [Nat.add_assoc, Nat.add_comm 1] using last.2⟩

def Formula.limit (f : A.Formula S b cap) {room} (h : A.Room S n room) : A.Formula S b cap :=
  if covers : cap ≤ n ∧ cap < anyCap then
    { f with
      capacity := min f.capacity room
      capacity_ge := fun valid set few hb fits sub plan => Nat.le_min.2
        ⟨f.capacity_ge valid set few hb fits sub plan,
          h _ _ sub (plan.mono (by unfold Fits at fits; omega) fun _ _ => Nat.min_le_left ..)⟩ }
  else f

/-- The `core` step. Cores in `used` that do not apply are ignored. -/
def core (valid : A.Valid) (facts : Facts A.Lower) (set : A.IsSet S) (open_ : ¬A.Done S)
    (copies : List (A.Copy S S)) (cap : Nat) (used : List (Fact A.Lower)) (claims : List Nat) :
    Except Nat (PLift (A.Lower S cap infinite)) := do
  let room ← rooms (S := S) valid 0 ⟨if A.mustHit then 0 else 1, fun _ _ _ done => done⟩ claims
  let cores := used.filter fun core =>
    ¬A.onlyPossible ∧ capBelow cap ≤ core.cap ∧ core.total = infinite ∧ core.set.Sublist S
  bound valid facts set open_ (Nat.le_add_left 1 S.length) copies cap infinite
    ((A.formula S _ _).limit room.2) (fun g => cores.any (A.keepsTogether ·.set g)) fun g h => by
      obtain ⟨core, member, together⟩ := List.any_eq_true.1 h
      have ⟨listed, deep, total, sub⟩ := of_decide_eq_true (List.mem_filter.1 member).2
      exact refutes_of_together listed sub
        (fun n u fits => total ▸ core.proof n u (by unfold Fits at *; omega)) together

end Arena
