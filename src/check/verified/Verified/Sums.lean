/-! Sums over lists. -/

def sumOf {α} (items : List α) (f : α → Nat) : Nat := (items.map f).sum

variable {α β : Type} {L M : List α} {f g : α → Nat}

@[simp] theorem sumOf_nil : sumOf [] f = 0 := rfl
@[simp] theorem sumOf_cons {a} : sumOf (a :: L) f = f a + sumOf L f := by simp [sumOf]
@[simp] theorem sumOf_append : sumOf (L ++ M) f = sumOf L f + sumOf M f := by simp [sumOf]
@[simp] theorem sumOf_map {L : List β} {h : β → α} :
    sumOf (L.map h) f = sumOf L fun a => f (h a) := by simp [sumOf, Function.comp_def]

theorem sumOf_le (h : ∀ a ∈ L, f a ≤ g a) : sumOf L f ≤ sumOf L g := by
  induction L with
  | nil => simp
  | cons a L ih =>
    simp only [List.forall_mem_cons, sumOf_cons] at *
    exact Nat.add_le_add h.1 (ih h.2)

theorem sumOf_congr (h : ∀ a ∈ L, f a = g a) : sumOf L f = sumOf L g :=
  congrArg List.sum (List.map_congr_left h)

theorem sumOf_add : sumOf L (fun a => f a + g a) = sumOf L f + sumOf L g := by
  induction L <;> simp <;> omega

theorem sumOf_mul {c} : sumOf L (fun a => c * f a) = c * sumOf L f := by
  induction L <;> simp [Nat.mul_add, *]

theorem sumOf_const {c} : sumOf L (fun _ => c) = L.length * c := by
  induction L <;> simp [Nat.add_mul, Nat.add_comm, *]

theorem sumOf_sublist (h : L.Sublist M) : sumOf L f ≤ sumOf M f := by
  induction h <;> simp <;> omega

theorem sumOf_perm (h : L.Perm M) : sumOf L f = sumOf M f := (h.map f).sum_nat

theorem sumOf_filter {p : α → Bool} :
    sumOf (L.filter p) f = sumOf L fun a => if p a then f a else 0 := by
  induction L with
  | nil => rfl
  | cons a L ih => by_cases h : p a <;> simp [*]

/-- Summing group by group counts an item once for each time that its key is listed. -/
theorem sumOf_groups (keys : List Nat) (key : α → Nat) :
    sumOf keys (fun r => sumOf (L.filter (key · == r)) f) =
      sumOf L fun a => keys.count (key a) * f a := by
  induction keys with
  | nil => simp [sumOf_const]
  | cons r keys ih =>
    rw [sumOf_cons, ih, sumOf_filter, ← sumOf_add]
    refine sumOf_congr fun a _ => ?_
    by_cases h : key a = r
    · simp [h, Nat.add_mul, Nat.add_comm]
    · simp [h, Ne.symm h]

/-- What `f 0 + ... + f (n - 1)` lacks of `need`. Counting down keeps the numbers small. -/
@[specialize] def lacks (f : Nat → Nat) : (n need : Nat) → Nat
  | 0, need => need
  | n + 1, need => lacks f n (need - f n)

theorem lacks_eq {f n need} : lacks f n need = need - sumOf (List.range n) f := by
  induction n generalizing need with
  | zero => simp [lacks]
  | succ n ih => simp [lacks, ih, List.range_succ]; omega
