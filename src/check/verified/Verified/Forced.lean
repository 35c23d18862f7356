import Verified.Bounds
/-! What a set costs after given guesses: the `play` step, and `first` and `then`. -/

namespace Arena
variable {A : Arena}

/-- What some forced guesses come to, by the facts about the parts that they leave. -/
def upperAfter (valid : A.Valid) (facts : Facts A.Upper) :
    (forced : List Nat) → (H : List Clue) → (S : List Nat) → (cap : Nat) →
      Option { t // A.UpperAfter forced H S cap t }
  | [], H, S, cap => knownUpper facts H S cap
  | g :: rest, H, S, cap =>
    let parts := A.parts S g
    let ofPart (J : List Clue) (T : List Nat) :
        Option { t // A.UpperAfter (still rest T) J T (capBelow cap) t } :=
      if h : 2 ≤ T.length then
        (upperAfter valid facts rest J T (capBelow cap)).map fun ⟨t, upper⟩ =>
          ⟨t, by rw [still, if_pos h]; exact upper⟩
      else (knownUpper facts J T (capBelow cap)).map fun ⟨t, upper⟩ =>
        ⟨t, by rw [still, if_neg h]; exact upper⟩
    let known := Array.ofFn (n := A.replies) fun r =>
      (ofPart (A.next H g r) (parts.getD (r + 1) [])).map (·.1)
    if h : 1 ≤ cap ∧ A.May H S g ∧ ∀ r < A.replies, (known.getD r none).isSome then
      some ⟨_, upperAfter_cons valid h.2.1 h.1 (fun r => (known.getD r none).getD 0) fun r hr => by
        have e : known.getD r none = (ofPart (A.next H g r) (parts.getD (r + 1) [])).map (·.1) := by
          simp only [known, Array.getD, Array.size_ofFn, hr, dite_true,
            Array.getInternal_eq_getElem, Array.getElem_ofFn]
        have some := h.2.2 r hr
        rw [e] at some ⊢
        rw [show parts.getD (r + 1) [] = A.part S g r from parts_eq hr] at some ⊢
        generalize ofPart (A.next H g r) (A.part S g r) = found at some ⊢
        match found, some with
        | .some t, _ => exact t.2⟩
    else none

/-- What they come to at least. -/
def lowerAfter (valid : A.Valid) (facts : Facts A.Lower) :
    (forced : List Nat) → (H : List Clue) → (S : List Nat) → A.IsSet S → (cap : Nat) →
      { t // A.LowerAfter forced H S cap t }
  | [], H, S, _, cap => knownLower facts H S cap
  | g :: rest, H, S, set, cap =>
    if barred : cap = 0 ∨ ¬A.May H S g then ⟨infinite, fun n u fits ⟨_, ⟨m, e, may, _⟩, _⟩ => by
      simp [Fits, anyCap, e, barred.resolve_right (not_not_intro may)] at fits⟩
    else
      let f := A.formula H S (S.length + 1) (capBelow cap)
      let ofPart (J : List Clue) (T : List Nat) (fewer : H ⊆ J) (sub : T.Sublist S) :
          { t // A.LowerAfter (still rest T) J T (capBelow cap) t } :=
        if h : still rest T = [] then
          ⟨max (f.bound T) (knownLower facts J T (capBelow cap)), fun n u fits can =>
            have can : A.CanAfter [] n J T u := h ▸ can
            Nat.max_le.2 ⟨f.lower valid set (fun _ _ => few_size) (by omega) sub n u fits
                (Can.widen can fewer),
              (knownLower facts _ _ _).2 n u fits can⟩⟩
        else
          let t := lowerAfter valid facts rest J T (set.sublist sub) (capBelow cap)
          ⟨t, by rw [show still rest T = rest by unfold still at *; grind]; exact t.2⟩
      ⟨A.ownCost S g (A.leastPrice (capBelow cap) 0) +
          sumOf (List.range A.replies) fun r =>
            ofPart (A.next H g r) (A.part S g r) subset_next part_sublist, fun n u fits can => by
        obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := let ⟨_, ⟨m, e, _⟩, _⟩ := can; ⟨m, e⟩
        exact can.lower valid _ (fun r _ v =>
          (ofPart _ _ subset_next part_sublist).2 m v (fits_below fits))
          (leastPrice_le (fits_below fits) (Nat.le_refl _))⟩

end Arena
