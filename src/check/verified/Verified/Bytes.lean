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

/-- Whether no key is 0, and at most `most` are new. `unseen` has 1 for a key that has not been met,
and 0 for one that has. -/
@[specialize] def fewNew {α} (key : α → Nat) (most : Nat) :
    (items : @& List α) → (unseen : ByteArray) → (count : Nat) → Bool
  | [], unseen, count => count ≤ most && byteAt unseen 0 != 0
  | item :: items, unseen, count =>
    let k := key item
    if h : k < unseen.size then
      -- Read before the write, or the write would have to copy the array.
      let count := count + unseen[k].toNat
      fewNew key most items (unseen.set k 0) count
    else false

theorem fewNew_spec {α} {key : α → Nat} {most items unseen count}
    (h : fewNew key most items unseen count) : byteAt unseen 0 ≠ 0 ∧ ∃ new : List Nat,
      count + new.length ≤ most ∧
      ∀ item ∈ items, key item ≠ 0 ∧ key item < unseen.size ∧
        (byteAt unseen (key item) ≠ 0 → key item ∈ new) := by
  induction items generalizing unseen count with
  | nil => simp [fewNew] at h; exact ⟨h.2, [], h.1, nofun⟩
  | cons item items ih =>
    simp only [fewNew] at h
    split at h
    case isFalse => cases h
    next inside =>
    have ⟨zero, new, size, each⟩ := ih h
    have after j : byteAt (unseen.set (key item) 0) j =
        if key item = j then 0 else byteAt unseen j := by
      simp [byteAt_eq, ByteArray.set, Array.getElem?_set]; split <;> simp
    have same : (unseen.set (key item) 0).size = unseen.size := Array.size_set ..
    rw [show unseen[key item].toNat = byteAt unseen (key item) by simp [byteAt, inside]] at size
    simp only [after, same] at zero each
    by_cases met : byteAt unseen (key item) = 0
    · exact ⟨by grind, new, by omega, by grind⟩
    · exact ⟨by grind, key item :: new, by simp; omega, by grind⟩
