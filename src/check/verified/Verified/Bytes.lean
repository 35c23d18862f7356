/-! A row of the table of replies, as bytes, and the loop that most of the time is spent in. -/

/-- Numbers below 65536. `high` is empty if all are below 256. -/
structure Packed where
  (low high : ByteArray)

@[inline] def byteAt (bytes : ByteArray) (i : Nat) : Nat :=
  if h : i < bytes.size then bytes[i].toNat else 0

theorem byteAt_eq {bytes i} : byteAt bytes i = (bytes.data.getD i 0).toNat := by
  by_cases h : i < bytes.size <;> simp [byteAt, h, ByteArray.getElem_eq_getElem_data]

@[inline] def Packed.get (row : Packed) (i : Nat) : Nat :=
  if i < row.high.size then byteAt row.low i + 256 * byteAt row.high i else byteAt row.low i

def pack (row : Array Nat) : Packed where
  low := ⟨row.map (·.toUInt8)⟩
  high := ⟨if row.all (· < 256) then #[] else row.map fun n => (n / 256).toUInt8⟩

theorem get_pack {row : Array Nat} {i} (small : ∀ n ∈ row, n < 65536) :
    (pack row).get i = row.getD i 0 := by
  simp only [Packed.get, pack, byteAt_eq, ByteArray.size]
  by_cases h : i < row.size
  · have := small _ (Array.getElem_mem h)
    by_cases narrow : row.all (· < 256)
    · have := Array.all_eq_true.1 narrow i h
      simp only [narrow]; simp [h] at this ⊢; omega
    · simp only [narrow]; simp [h]; omega
  · split <;> simp [h]

theorem byteAt_append {a b : ByteArray} {i} :
    byteAt (a ++ b) i = if i < a.size then byteAt a i else byteAt b (i - a.size) := by
  simp only [byteAt_eq, ByteArray.data_append, Array.getD_eq_getD_getElem?, Array.getElem?_append,
    ByteArray.size_data]
  split <;> rfl

/-- Where to find each of some rows of one width, once they are joined. -/
theorem byteAt_joined {width} (rows : List ByteArray) (start : ByteArray)
    (even : ∀ row ∈ rows, row.size = width) :
    (∀ i < start.size, byteAt (rows.foldl (· ++ ·) start) i = byteAt start i) ∧
    ∀ row ∈ rows, ∃ j < rows.length, ∀ i < width,
      byteAt (rows.foldl (· ++ ·) start) (start.size + i + j * width) = byteAt row i := by
  induction rows generalizing start with
  | nil => simp
  | cons row rows ih =>
    have ⟨size, even⟩ := List.forall_mem_cons.1 even
    have ⟨before, later⟩ := ih (start ++ row) even
    simp only [ByteArray.size_append, size, byteAt_append] at before later
    refine ⟨fun i h => (before i (by omega)).trans (if_pos h), List.forall_mem_cons.2
      ⟨⟨0, by simp, fun i h => ?_⟩, fun other member => ?_⟩⟩
    · rw [List.foldl_cons, before _ (by omega), if_neg (by omega)]; simp
    · have ⟨j, lt, same⟩ := later other member
      exact ⟨j + 1, by simpa, fun i h => by
        rw [← same i h, Nat.succ_mul]; exact congrArg _ (by omega)⟩

/-- Of `n` keys, from the one at `i` on and `stride` apart: whether none is 0, and at most `most`
are new. `unseen` has 1 for a key that has not been met, and 0 for one that has. -/
@[specialize] def fewNew (key : Nat → Nat) (most stride : Nat) :
    (n i : Nat) → (unseen : ByteArray) → (count : Nat) → Bool
  | 0, _, unseen, count => count ≤ most && byteAt unseen 0 != 0
  | n + 1, i, unseen, count =>
    let k := key i
    if h : k < unseen.size then
      -- Read before the write, or the write would have to copy the array.
      let count := count + unseen[k].toNat
      fewNew key most stride n (i + stride) (unseen.set k 0) count
    else false

theorem fewNew_spec {key most stride n i unseen count}
    (h : fewNew key most stride n i unseen count) : byteAt unseen 0 ≠ 0 ∧ ∃ new : List Nat,
      count + new.length ≤ most ∧ ∀ j < n, ∀ k, key (i + j * stride) = k →
        k ≠ 0 ∧ k < unseen.size ∧ (byteAt unseen k ≠ 0 → k ∈ new) := by
  induction n generalizing i unseen count with
  | zero => simp [fewNew] at h; exact ⟨h.2, [], h.1, nofun⟩
  | succ n ih =>
    simp only [fewNew] at h
    split at h
    case isFalse => cases h
    next inside =>
    have ⟨zero, new, size, each⟩ := ih h
    have after j : byteAt (unseen.set (key i) 0) j =
        if key i = j then 0 else byteAt unseen j := by
      simp [byteAt_eq, ByteArray.set, Array.getElem?_set]; split <;> simp
    have same : (unseen.set (key i) 0).size = unseen.size := Array.size_set ..
    rw [show unseen[key i].toNat = byteAt unseen (key i) by simp [byteAt, inside]] at size
    simp only [after, same] at zero each
    have step j : i + (j + 1) * stride = i + stride + j * stride := by rw [Nat.succ_mul]; omega
    simp only [Nat.forall_lt_succ_left, step, Nat.zero_mul, Nat.add_zero]
    clear step ih h
    by_cases met : byteAt unseen (key i) = 0
    · exact ⟨by grind, new, by omega, by grind, fun j lt k e => by have := each j lt k e; grind⟩
    · exact ⟨by grind, key i :: new, by simp; omega, by grind,
        fun j lt k e => by have := each j lt k e; grind⟩
