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

/-- Whatever can be done for `S` can be done for `T`, by asking `ψ g` in place of `g`. -/
structure Copy (S T : List Nat) where
  (φ ψ : Nat → Nat)
  perm : S.Perm (T.map φ)
  weight : ∀ s ∈ T, A.weight (φ s) = A.weight s
  mirrors : ∀ g, A.May S g → A.Mirrors φ T g (ψ g)

/-- As an opening for `S`, `g'` is as good as `g`, and leaves as many parts. -/
def AsGood (S : List Nat) (g g' : Nat) : Prop := A.May S g →
  A.May S g' ∧ (∀ b, A.Few S b g' → A.Few S b g) ∧ ∀ n t, A.CanOpen g n S t → A.CanOpen g' n S t

variable {A} {S T : List Nat} {g g' g'' n t cap : Nat}

/-- The claim that is proved by induction: plans carry over for all subsets. -/
def Copy.Carries (c : A.Copy S T) (n : Nat) : Prop :=
  ∀ S' T' δ, T' ⊆ T → S'.Perm (T'.map c.φ) → A.Plan n S' δ → A.Plan n T' fun s => δ (c.φ s)

theorem Copy.may (c : A.Copy S T) {S' T'} (sub : T' ⊆ T) (perm : S'.Perm (T'.map c.φ))
    (may : A.May S' g) : A.Mirrors c.φ T g (c.ψ g) ∧ A.May T' (c.ψ g) := by
  have m := c.mirrors g ⟨may.1, fun h =>
    c.perm.mem_iff.2 (List.map_subset _ sub (perm.mem_iff.1 (may.2 h)))⟩
  refine ⟨m, m.guess, fun h => ?_⟩
  obtain ⟨s, hs, e⟩ := List.mem_map.1 (perm.mem_iff.1 (may.2 h))
  exact m.possible h s (sub hs) e ▸ hs

theorem Copy.opens (c : A.Copy S T) (carries : c.Carries n) {S' T' δ} (sub : T' ⊆ T)
    (perm : S'.Perm (T'.map c.φ)) (h : A.Opens g n S' δ) :
    A.Opens (c.ψ g) n T' fun s => δ (c.φ s) := by
  obtain ⟨may, pos, parts⟩ := h
  have ⟨m, may'⟩ := c.may sub perm may
  refine ⟨may', fun s hs => pos _ (perm.mem_iff.2 (List.mem_map_of_mem hs)), fun r => ?_⟩
  by_cases empty : A.part T' (c.ψ g) r = []
  · exact Done.plan (by simp [empty, Done])
  obtain ⟨t, ht⟩ := List.exists_mem_of_ne_nil _ empty
  obtain ⟨ht, key⟩ := mem_part.1 ht
  refine carries _ _ _ (fun _ hs => sub (mem_part.1 hs).1) ?_ (parts (A.key g (c.φ t) - 1))
  refine (perm.filter _).trans (.of_eq ?_)
  rw [List.filter_map]
  refine congrArg _ (List.filter_congr fun s hs => ?_)
  have := m.hit t (sub ht)
  have := m.alike s (sub hs) t (sub ht)
  rw [Bool.eq_iff_iff]; simp only [Function.comp, beq_iff_eq]; omega

theorem Copy.carries (c : A.Copy S T) (n) : c.Carries n := by
  have done : ∀ {S' T' : List Nat}, S'.Perm (T'.map c.φ) → A.Done S' → A.Done T' :=
    fun perm h => by simpa [Done, perm.length_eq] using h
  induction n with
  | zero => exact fun _ _ _ _ perm h => done perm h
  | succ n ih =>
    rintro _ _ _ sub perm (h | ⟨g, h⟩)
    · exact .inl (done perm h)
    · exact .inr ⟨_, c.opens ih sub perm h⟩

theorem Copy.cost (c : A.Copy S T) (δ) : A.cost n T (fun s => δ (c.φ s)) = A.cost n S δ := by
  simp only [Arena.cost, sumOf_perm c.perm, sumOf_map]
  exact sumOf_congr fun s hs => by rw [c.weight s hs]

theorem Copy.can (c : A.Copy S T) : A.Can n S t → A.Can n T t := fun ⟨δ, plan, cost⟩ =>
  ⟨_, c.carries n _ _ δ (List.Subset.refl _) c.perm plan, Nat.le_trans (Nat.le_of_eq (c.cost δ)) cost⟩

theorem Copy.lower (c : A.Copy S T) (h : A.Lower T cap t) : A.Lower S cap t :=
  fun n u fits can => h n u fits (c.can can)

theorem Copy.upper (c : A.Copy S T) : A.Upper S cap t → A.Upper T cap t :=
  fun ⟨n, fits, can⟩ => ⟨n, fits, c.can can⟩

theorem Copy.asGood (c : A.Copy S S) (g) : A.AsGood S g (c.ψ g) := by
  intro may
  have ⟨m, may'⟩ := c.may (List.Subset.refl _) c.perm may
  refine ⟨may', ?_, fun n t ⟨δ, opens, cost⟩ =>
    ⟨_, c.opens (c.carries n) (List.Subset.refl _) c.perm opens, Nat.le_trans (Nat.le_of_eq (c.cost δ)) cost⟩⟩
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

theorem AsGood.refl : A.AsGood S g g := fun may => ⟨may, fun _ => id, fun _ _ => id⟩

theorem AsGood.trans (h : A.AsGood S g g') (h' : A.AsGood S g' g'') : A.AsGood S g g'' := fun may =>
  have ⟨may, few, can⟩ := h may
  have ⟨may, few', can'⟩ := h' may
  ⟨may, fun b x => few b (few' b x), fun n t x => can' n t (can n t x)⟩

end Arena
