import Verified.Sizes
/-! Two sets that the guesses split alike cost the same. -/

namespace Arena
variable (A : Arena)

/-- `g'` does to the set `T` what `g` does to its image under `φ`. -/
structure Mirrors (φ : Nat → Nat) (T : List Nat) (g g' : Nat) : Prop where
  guess : g' < A.guesses
  possible : A.onlyPossible → ∀ s ∈ T, φ s = g → s = g'
  hit : ∀ s ∈ T, A.key g' s = 0 ↔ A.key g (φ s) = 0
  alike : ∀ s ∈ T, ∀ t ∈ T, A.key g' s = A.key g' t ↔ A.key g (φ s) = A.key g (φ t)

/-- If a guess for `S` keeps to the clues `H`, its image keeps to `J`. -/
def Takes (ψ : Nat → Nat) (S : List Nat) (H J : List Clue) : Prop :=
  ∀ g, A.May [] S g → A.Obeys H g → A.Obeys J (ψ g)

/-- Whatever can be done for `S` can be done for `T`, by asking `ψ g` in place of `g`. -/
structure Copy (H : List Clue) (S : List Nat) (J : List Clue) (T : List Nat) where
  (φ ψ : Nat → Nat)
  perm : S.Perm (T.map φ)
  weight : ∀ s ∈ T, A.weight (φ s) = A.weight s
  mirrors : ∀ g, A.May [] S g → A.Mirrors φ T g (ψ g)
  takes : A.Takes ψ S H J
  later : ∀ g, A.May [] S g → ∀ s ∈ T,
    A.Takes ψ S (A.clues g (A.key g (φ s))) (A.clues (ψ g) (A.key (ψ g) s))

/-- As an opening for `S`, `g'` is as good as `g`, and leaves as many parts. -/
def AsGood (H : List Clue) (S : List Nat) (g g' : Nat) : Prop := A.May H S g →
  A.May H S g' ∧ (∀ b, A.Few S b g' → A.Few S b g) ∧
    ∀ n t, A.CanOpen g n H S t → A.CanOpen g' n H S t

variable {A} {S T : List Nat} {g g' g'' n t cap : Nat} {H J H' J' : List Clue}

theorem Takes.append {ψ} (h : A.Takes ψ S H J) (h' : A.Takes ψ S H' J') :
    A.Takes ψ S (H ++ H') (J ++ J') := fun g may obeys =>
  have both := List.forall_mem_append.1 obeys
  List.forall_mem_append.2 ⟨h g may both.1, h' g may both.2⟩

/-- The claim that is proved by induction: plans carry over for all subsets. -/
def Copy.Carries (c : A.Copy H S J T) (n : Nat) : Prop :=
  ∀ H' S' J' T' δ, T' ⊆ T → S'.Perm (T'.map c.φ) → A.Takes c.ψ S H' J' → A.Plan n H' S' δ →
    A.Plan n J' T' fun s => δ (c.φ s)

theorem Copy.may (c : A.Copy H S J T) {S' T'} (sub : T' ⊆ T) (perm : S'.Perm (T'.map c.φ))
    (takes : A.Takes c.ψ S H' J') (may : A.May H' S' g) : A.May [] S g ∧ A.May J' T' (c.ψ g) := by
  have listed : A.May [] S g := may.widen (List.nil_subset _) fun _ h =>
    c.perm.mem_iff.2 (List.map_subset _ sub (perm.mem_iff.1 h))
  have m := c.mirrors g listed
  refine ⟨listed, m.guess, fun h => ?_, takes g listed may.2.2⟩
  obtain ⟨s, hs, e⟩ := List.mem_map.1 (perm.mem_iff.1 (may.2.1 h))
  exact m.possible h s (sub hs) e ▸ hs

theorem Copy.opens (c : A.Copy H S J T) (carries : c.Carries n) {S' T' δ} (sub : T' ⊆ T)
    (perm : S'.Perm (T'.map c.φ)) (takes : A.Takes c.ψ S H' J') (h : A.Opens g n H' S' δ) :
    A.Opens (c.ψ g) n J' T' fun s => δ (c.φ s) := by
  obtain ⟨may, pos, parts⟩ := h
  have ⟨listed, may'⟩ := c.may sub perm takes may
  have m := c.mirrors g listed
  refine ⟨may', fun s hs => pos _ (perm.mem_iff.2 (List.mem_map_of_mem hs)), fun r => ?_⟩
  by_cases empty : A.part T' (c.ψ g) r = []
  · exact Done.plan (by simp [empty, Done])
  obtain ⟨t, ht⟩ := List.exists_mem_of_ne_nil _ empty
  obtain ⟨ht, key⟩ := mem_part.1 ht
  have := m.hit t (sub ht)
  have later := c.later g listed t (sub ht)
  rw [key, show A.key g (c.φ t) = A.key g (c.φ t) - 1 + 1 by omega] at later
  refine carries _ _ _ _ _ (fun _ hs => sub (mem_part.1 hs).1) ?_ (later.append takes)
    (parts (A.key g (c.φ t) - 1))
  refine (perm.filter _).trans (.of_eq ?_)
  rw [List.filter_map]
  refine congrArg _ (List.filter_congr fun s hs => ?_)
  have := m.alike s (sub hs) t (sub ht)
  rw [Bool.eq_iff_iff]; simp only [Function.comp, beq_iff_eq]; omega

theorem Copy.carries (c : A.Copy H S J T) (n) : c.Carries n := by
  have done : ∀ {S' T' : List Nat}, S'.Perm (T'.map c.φ) → A.Done S' → A.Done T' :=
    fun perm h => by simpa [Done, perm.length_eq] using h
  induction n with
  | zero => exact fun _ _ _ _ _ _ perm _ h => done perm h
  | succ n ih =>
    rintro _ _ _ _ _ sub perm takes (h | ⟨g, h⟩)
    · exact .inl (done perm h)
    · exact .inr ⟨_, c.opens ih sub perm takes h⟩

theorem Copy.cost (c : A.Copy H S J T) (δ) : A.cost n T (fun s => δ (c.φ s)) = A.cost n S δ := by
  simp only [Arena.cost, sumOf_perm c.perm, sumOf_map]
  exact sumOf_congr fun s hs => by rw [c.weight s hs]

theorem Copy.can (c : A.Copy H S J T) : A.Can n H S t → A.Can n J T t := fun ⟨δ, plan, cost⟩ =>
  ⟨_, c.carries n _ _ _ _ δ (List.Subset.refl _) c.perm c.takes plan,
    Nat.le_trans (Nat.le_of_eq (c.cost δ)) cost⟩

theorem Copy.lower (c : A.Copy H S J T) (h : A.Lower J T cap t) : A.Lower H S cap t :=
  fun n u fits can => h n u fits (c.can can)

theorem Copy.upper (c : A.Copy H S J T) : A.Upper H S cap t → A.Upper J T cap t :=
  fun ⟨n, fits, can⟩ => ⟨n, fits, c.can can⟩

theorem Copy.asGood (c : A.Copy H S H S) (g) : A.AsGood H S g (c.ψ g) := by
  intro may
  have ⟨listed, may'⟩ := c.may (List.Subset.refl _) c.perm c.takes may
  have m := c.mirrors g listed
  refine ⟨may', ?_, fun n t ⟨δ, opens, cost⟩ =>
    ⟨_, c.opens (c.carries n) (List.Subset.refl _) c.perm c.takes opens,
      Nat.le_trans (Nat.le_of_eq (c.cost δ)) cost⟩⟩
  rintro b ⟨rs, count, covers⟩
  refine ⟨rs.map fun r => A.key g (c.φ ((A.part S (c.ψ g) r).headD 0)) - 1, by simpa, ?_⟩
  intro _ member r key
  obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (c.perm.mem_iff.1 member)
  obtain ⟨r', key'⟩ : ∃ r', A.key (c.ψ g) s = r' + 1 :=
    ⟨A.key (c.ψ g) s - 1, by have := m.hit s hs; omega⟩
  refine List.mem_map.2 ⟨r', covers s hs r' key', ?_⟩
  have first : (A.part S (c.ψ g) r').headD 0 ∈ A.part S (c.ψ g) r' := by
    have := mem_part.2 ⟨hs, key'⟩
    cases h : A.part S (c.ψ g) r' <;> simp [h] at this ⊢
  have := (mem_part.1 first).2
  have := m.alike s hs _ (mem_part.1 first).1
  omega

theorem AsGood.refl : A.AsGood H S g g := fun may => ⟨may, fun _ => id, fun _ _ => id⟩

theorem AsGood.trans (h : A.AsGood H S g g') (h' : A.AsGood H S g' g'') :
    A.AsGood H S g g'' := fun may =>
  have ⟨may, few, can⟩ := h may
  have ⟨may, few', can'⟩ := h' may
  ⟨may, fun b x => few b (few' b x), fun n t x => can' n t (can n t x)⟩

end Arena
