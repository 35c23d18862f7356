import Verified.Sizes
/-! Three ways to see what a guess does to a set: its parts, their sizes, or only how many. -/

namespace Arena
variable {A : Arena} {S : List Nat} {g b : Nat}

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

/-- Adds the size of each part to `sizes`. -/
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

theorem few_of_count (valid : A.Valid)
    (h : sumOf (List.range A.replies) (fun r => min 1 (A.part S g r).length) ≤ b) :
    A.Few S b g := by
  refine ⟨(List.range A.replies).filter fun r => 0 < (A.part S g r).length, ?_,
    fun s hs r key => ?_⟩
  · rw [← Nat.mul_one (List.length _), ← sumOf_const, sumOf_filter]
    exact Nat.le_trans (sumOf_le fun r _ => by simp only [decide_eq_true_eq]; split <;> omega) h
  · have := valid.key_le g s
    have := List.length_pos_of_mem (mem_part.2 ⟨hs, key⟩)
    simp; omega

theorem count_of_few (h : A.Few S b g) :
    sumOf (List.range A.replies) (fun r => min 1 (A.part S g r).length) ≤ b := by
  obtain ⟨rs, count, covers⟩ := h
  have groups := sumOf_groups (L := rs) (f := fun _ => 1) (List.range A.replies) id
  refine Nat.le_trans (sumOf_le fun r _ => ?_) (Nat.le_trans (Nat.le_of_eq groups) ?_)
  · by_cases empty : A.part S g r = []
    · simp [empty]
    obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ empty
    have : r ∈ rs.filter (id · == r) := by
      simpa using covers s (mem_part.1 hs).1 r (mem_part.1 hs).2
    have := List.length_pos_of_mem this
    rw [sumOf_const]; omega
  · refine Nat.le_trans (sumOf_le (g := fun _ => 1) fun r _ => ?_) (by simpa [sumOf_const])
    simpa using List.nodup_iff_count.1 (List.nodup_range (n := A.replies)) r

theorem few_size : A.Few S (S.length + 1) g :=
  ⟨S.map (A.key g · - 1), by simp, fun s hs r key => List.mem_map.2 ⟨s, hs, by omega⟩⟩

/-- The guess hits no member, and leaves at most `b` parts. -/
def Thin (A : Arena) (S : List Nat) (b g : Nat) : Prop := A.Few S b g ∧ ∀ s ∈ S, A.key g s ≠ 0

/-- What counting the replies of a set needs, made ready once for all guesses. -/
structure Counter (A : Arena) (S : List Nat) where
  unseen : ByteArray
  members : { members // members = S.toArray }
  /-- The members' rows, if each reply in them is one byte. They are joined, so that the replies
  to a guess are a fixed step apart and are found without following a pointer. -/
  rows : Option { rows : ByteArray //
    ∀ s ∈ S, ∃ j < S.length, ∀ g < A.guesses, byteAt rows (g + j * A.guesses) = A.key g s }
  fresh : ∀ k < unseen.size, byteAt unseen k ≠ 0

def counter (A : Arena) (S : List Nat) : A.Counter S where
  unseen := ⟨.replicate (A.replies + 1) 1⟩
  members := ⟨S.toArray, rfl⟩
  rows :=
    let row s := A.table.getD s ⟨.empty, .empty⟩
    if narrow : ∀ s ∈ S, s < A.table.size ∧ (row s).high.size = 0 ∧ (row s).low.size = A.guesses
    then
      let start := ByteArray.emptyWithCapacity (S.length * A.guesses)
      some ⟨(S.map (row · |>.low)).foldl (· ++ ·) start, fun s hs => by
        have ⟨inside, empty, _⟩ := narrow s hs
        have ⟨j, lt, same⟩ := (byteAt_joined (S.map (row · |>.low)) start
          (List.forall_mem_map.2 fun s hs => (narrow s hs).2.2)).2 _ (List.mem_map_of_mem hs)
        have e : row s = A.table[s] := by simp [row, inside]
        refine ⟨j, by simpa using lt, fun g hg => ?_⟩
        simp only [key, inside, dite_true, Packed.get, ← e, empty, Nat.not_lt_zero, if_false]
        rw [← same g hg, show start.size = 0 from rfl, Nat.zero_add]⟩
    else none
  fresh k h := by
    have : k < A.replies + 1 := by simpa [ByteArray.size] using h
    simp [byteAt_eq, this]

def Counter.thin (c : @& A.Counter S) (b g : @& Nat) : Bool :=
  match c.rows with
  | some rows => fewNew (byteAt rows.1) b A.guesses c.members.1.size g c.unseen 0
  | none => fewNew (A.key g <| c.members.1.getD · 0) b 1 c.members.1.size 0 c.unseen 0

theorem Counter.thin_spec (c : A.Counter S) (hg : g < A.guesses) (h : c.thin b g) :
    A.Thin S b g := by
  have spec {key stride i} (h : fewNew key b stride c.members.1.size i c.unseen 0)
      (same : ∀ s ∈ S, ∃ j < S.length, key (i + j * stride) = A.key g s) : A.Thin S b g := by
    have ⟨_, new, size, each⟩ := fewNew_spec h
    have each s (hs : s ∈ S) : A.key g s ≠ 0 ∧ A.key g s ∈ new :=
      have ⟨j, lt, e⟩ := same s hs
      have ⟨miss, inside, listed⟩ := each j (by rw [c.members.2]; exact lt) _ e
      ⟨miss, listed (c.fresh _ inside)⟩
    exact ⟨⟨new.map (· - 1), by simpa using size, fun s hs r e =>
      List.mem_map.2 ⟨_, (each s hs).2, by omega⟩⟩, fun s hs => (each s hs).1⟩
  unfold thin at h
  split at h
  next rows _ => exact spec h fun s hs => (rows.2 s hs).imp fun _ h => ⟨h.1, h.2 g hg⟩
  next =>
    refine spec h fun s hs => ?_
    obtain ⟨j, lt, rfl⟩ := List.getElem_of_mem hs
    exact ⟨j, lt, by simp [c.members.2, lt]⟩

end Arena
