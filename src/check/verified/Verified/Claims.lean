import Verified.Meaning
import Verified.Copies
import Verified.Facts
/-! From bounds on the set of all secrets to the claims of the rules. -/

namespace Model
open Arena
variable {game : Game} (M : Model game)

def AtLeast (forced : List Nat) (cap t : Nat) : Prop := M.A.LowerAfter forced [] M.everything cap t
def AtMost (forced : List Nat) (cap t : Nat) : Prop :=
  ∃ u ≤ t, M.A.UpperAfter forced [] M.everything cap u

/-- There are secrets, the forced guesses are guesses, and no policy within a cap costs
`infinite`. -/
def Sane (forced : List Nat) : Prop := 0 < M.A.table.size ∧ (∀ g ∈ forced, g < M.A.guesses) ∧
  anyCap * sumOf game.secrets game.weight < infinite
instance {forced} : Decidable (M.Sane forced) := by unfold Sane; infer_instance

def cost (n : Nat) (depth : Code → Nat) : Nat := M.A.cost n M.everything fun s => depth (M.secret s)

variable {M} {forced : List Nat} {cap : Option Nat} {depth : Code → Nat} {n u w t : Nat}

theorem worst_le : game.worst depth ≤ n ↔ ∀ secret ∈ game.secrets, depth secret ≤ n := by
  unfold Game.worst
  induction game.secrets <;> simp [Nat.max_le, *]

theorem cost_eq : M.cost n depth =
    sumOf game.secrets fun secret => game.weight secret * M.A.price n (depth secret) := by
  rw [M.secrets_eq, sumOf_map]
  exact sumOf_congr fun s hs => by rw [(M.secret_ok s (List.mem_range.1 hs)).2.2]

theorem cost_total (plain : M.A.spare = none) : M.cost n depth = game.total depth := by
  simp only [cost_eq, price, plain]; rfl

theorem cost_found {within} (late : M.A.spare = some (n - within)) (capped : game.worst depth ≤ n) :
    M.cost n depth + game.found within depth = sumOf game.secrets game.weight := by
  rw [cost_eq, show game.found within depth = sumOf (game.secrets.filter _) game.weight from rfl,
    sumOf_filter, ← sumOf_add]
  refine sumOf_congr fun s hs => ?_
  have := worst_le.1 capped s hs
  simp only [price, late, decide_eq_true_eq]
  split <;> split <;> omega

theorem secret_mem {s} (hs : s ∈ M.everything) : M.secret s ∈ game.secrets :=
  M.secrets_eq ▸ List.mem_map_of_mem hs

theorem worst_le_cap {codes} (h : game.Reaches codes cap depth) : ∀ c ∈ cap, game.worst depth ≤ c :=
  let ⟨_, _, each⟩ := h
  fun c hc => worst_le.2 fun s hs => (each s hs).2 c hc

theorem can_of_reaches (sane : M.Sane forced) (h : game.Reaches (forced.map M.guess) cap depth)
    (enough : game.worst depth ≤ n) : M.A.CanAfter forced n [] M.everything (M.cost n depth) := by
  obtain ⟨p, begins, each⟩ := h
  have plays : M.Plays M.everything [] p fun s => min (depth (M.secret s)) n :=
    fun s hs => ⟨_, Nat.le_min.2 ⟨Nat.le_refl _, worst_le.1 enough _ (secret_mem hs)⟩,
      by rw [everything, ← M.secrets_eq]; exact (each _ (secret_mem hs)).1⟩
  rw [M.secrets_eq] at begins
  exact ⟨_, M.after_of_policy sane.2.1 M.start (List.mem_range.2 sane.1) plays begins,
    Nat.le_refl _⟩

theorem reaches_of_can (h : M.A.CanAfter forced n [] M.everything u) (capped : ∀ c ∈ cap, n ≤ c) :
    ∃ depth, game.Reaches (forced.map M.guess) cap depth ∧ game.worst depth ≤ n ∧
      M.cost n depth ≤ u := by
  obtain ⟨δ, after, cost⟩ := h
  obtain ⟨p, plays, begins⟩ := M.policy_of_after M.start after
  unfold Plays at plays
  rw [show M.everything.map M.secret = game.secrets from M.secrets_eq.symm] at plays begins
  let depth secret := (game.play secret game.secrets [] p).getD 0
  have each : ∀ secret ∈ game.secrets,
      game.play secret game.secrets [] p = some (depth secret) ∧ depth secret ≤ n := by
    intro secret member
    obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (M.secrets_eq ▸ member)
    have ⟨d, le, e⟩ := plays s hs
    simp only [depth, e, Option.getD_some, true_and] at le ⊢; omega
  refine ⟨depth, ⟨p, begins, fun s hs => ⟨(each s hs).1, fun c hc =>
    Nat.le_trans (each s hs).2 (capped c hc)⟩⟩, worst_le.2 fun s hs => (each s hs).2, ?_⟩
  refine Nat.le_trans (cost_mono (Nat.le_refl _) fun s hs => ?_) cost
  have ⟨d, le, e⟩ := plays s hs
  simp only [depth, e, Option.getD_some] at le ⊢; omega

theorem AtLeast.total {c} (h : M.AtLeast forced c t) (sane : M.Sane forced)
    (plain : M.A.spare = none) (reaches : game.Reaches (forced.map M.guess) cap depth)
    (fits : Fits (game.worst depth) c) : t ≤ game.total depth :=
  cost_total plain ▸ h _ _ fits (can_of_reaches sane reaches (Nat.le_refl _))

theorem AtLeast.worst {c} (h : M.AtLeast forced c infinite) (sane : M.Sane forced)
    (plain : M.A.spare = none) (real : c < anyCap)
    (reaches : game.Reaches (forced.map M.guess) cap depth) : c < game.worst depth := by
  refine Nat.lt_of_not_le fun le => ?_
  have := h.total sane plain reaches (.inl le)
  have : game.total depth ≤ anyCap * sumOf game.secrets game.weight := by
    rw [← sumOf_mul]
    refine sumOf_le fun s hs => ?_
    rw [Nat.mul_comm]
    exact Nat.mul_le_mul_right _ (by have := worst_le.1 le s hs; omega)
  have := sane.2.2
  omega

theorem AtMost.reaches {c} (h : M.AtMost forced c t) (plain : M.A.spare = none)
    (capped : ∀ k ∈ cap, c ≤ k ∧ k < anyCap) :
    ∃ depth, game.Reaches (forced.map M.guess) cap depth ∧ Fits (game.worst depth) c ∧
      game.total depth ≤ t := by
  obtain ⟨u, le, n, fits, can⟩ := h
  unfold Fits at *
  have ⟨depth, reaches, _, cost⟩ := reaches_of_can (cap := cap) can fun k hk => by
    have := capped k hk; omega
  rw [cost_total plain] at cost
  exact ⟨depth, reaches, by omega, by omega⟩

/-- The bounds that a claim needs, as in the manual's table of conclusions. -/
def Shows (M : Model game) (forced : List Nat) (cap : Option Nat) : Claim → Prop
  | .optimalWorst w t => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost forced w t ∧
    M.AtLeast forced w t ∧ (w = 0 ∨ M.AtLeast forced (w - 1) infinite)
  | .optimalAverage w t => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost forced w t ∧
    M.AtLeast forced (cap.getD anyCap) t ∧ (w = 0 ∨ M.AtLeast forced (w - 1) (t + 1))
  | .leastWorst w => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost forced w infinite ∧
    (w = 0 ∨ M.AtLeast forced (w - 1) infinite)
  | .leastTotal t => cap = none ∧ M.AtMost forced anyCap t ∧ M.AtLeast forced anyCap t
  | .noPolicy => cap.isSome ∧ M.AtLeast forced (cap.getD 0) infinite
  | .mostWithin _ found => (cap.isSome ∧ found ≤ sumOf game.secrets game.weight) ∧
    M.AtMost forced (cap.getD 0) (sumOf game.secrets game.weight - found) ∧
    M.AtLeast forced (cap.getD 0) (sumOf game.secrets game.weight - found)

/-- How costs are counted for a claim. -/
def _root_.Claim.spare (cap : Option Nat) : Claim → Option Nat
  | .mostWithin within _ => some (cap.getD 0 - within)
  | _ => none

theorem Shows.holds {claim} (h : M.Shows forced cap claim) (sane : M.Sane forced)
    (counted : M.A.spare = claim.spare cap) (real : ∀ c ∈ cap, c < anyCap) :
    game.Holds (forced.map M.guess) cap claim := by
  have capped {w} (h : w ≤ cap.getD w) : ∀ k ∈ cap, w ≤ k ∧ k < anyCap :=
    fun k hk => ⟨by cases hk; exact h, real k hk⟩
  have deep {w depth} (plain : M.A.spare = none) (small : w < anyCap)
      (h : w = 0 ∨ M.AtLeast forced (w - 1) infinite)
      (reaches : game.Reaches (forced.map M.guess) cap depth) : w ≤ game.worst depth := by
    obtain h | h := h
    · omega
    · have := h.worst sane plain (by omega) reaches; omega
  match claim, h, counted with
  | .mostWithin within found, ⟨⟨given, _⟩, ⟨u, _, n, fits, can⟩, least⟩, late =>
    obtain ⟨c, rfl⟩ := Option.isSome_iff_exists.1 given
    have each (d) (reaches : game.Reaches (forced.map M.guess) (some c) d) :=
      And.intro (cost_found (n := c) (within := within) late (worst_le_cap reaches c rfl))
        (least c _ (.inl (Nat.le_refl _))
          (can_of_reaches sane reaches (worst_le_cap reaches c rfl)))
    have ⟨d, reaches, _, _⟩ := reaches_of_can (cap := some c)
      (can.mono (m := c) (fits.resolve_right (Nat.not_le_of_lt (real c rfl)))) (by simp)
    exact ⟨⟨d, reaches, by have := each d reaches; omega⟩,
      fun d reaches => by have := each d reaches; omega⟩
  | .optimalWorst w t, ⟨⟨small, within⟩, most, least, below⟩, plain =>
    have ⟨d, reaches, fits, le⟩ := most.reaches plain (capped within)
    have := deep plain small below reaches
    have := least.total sane plain reaches fits
    exact ⟨⟨d, reaches, by unfold Fits at fits; omega⟩, fun d reaches =>
      ⟨deep plain small below reaches, fun e => least.total sane plain reaches (.inl (by omega))⟩⟩
  | .optimalAverage w t, ⟨⟨small, within⟩, most, least, below⟩, plain =>
    have each (d) (reaches : game.Reaches (forced.map M.guess) cap d) :
        game.total d ≥ t ∧ (game.total d = t → game.worst d ≥ w) := by
      refine ⟨least.total sane plain reaches ?_, fun e => Nat.le_of_not_lt fun lt => ?_⟩
      · cases cap with
        | none => exact .inr (Nat.le_refl _)
        | some c => exact .inl (worst_le_cap reaches c rfl)
      · have := (below.resolve_left (by omega)).total sane plain reaches (.inl (by omega)); omega
    have ⟨d, reaches, fits, le⟩ := most.reaches plain (capped within)
    exact ⟨⟨d, reaches, by have := each d reaches; unfold Fits at fits; omega⟩, each⟩
  | .leastWorst w, ⟨⟨small, within⟩, most, below⟩, plain =>
    have ⟨d, reaches, fits, _⟩ := most.reaches plain (capped within)
    have := deep plain small below reaches
    exact ⟨⟨d, reaches, by unfold Fits at fits; omega⟩, fun d => deep plain small below⟩
  | .leastTotal t, ⟨free, most, least⟩, plain =>
    have ⟨d, reaches, fits, _⟩ := most.reaches plain (cap := cap) (by simp [free])
    have := least.total sane plain reaches fits
    exact ⟨⟨d, reaches, by omega⟩, fun d reaches =>
      least.total sane plain reaches (.inr (Nat.le_refl _))⟩
  | .noPolicy, ⟨given, least⟩, plain =>
    obtain ⟨c, rfl⟩ := Option.isSome_iff_exists.1 given
    exact fun d reaches => Nat.not_le_of_lt (least.worst sane plain (real c rfl) reaches)
      (worst_le_cap reaches c rfl)

theorem Shows.transfer {g g' claim} (h : M.Shows [g] cap claim)
    (there : M.A.AsGood [] M.everything g g') (back : M.A.AsGood [] M.everything g' g) :
    M.Shows [g'] cap claim := by
  have move {g g' n u} (good : M.A.AsGood [] M.everything g g')
      (h : M.A.CanAfter [g] n [] M.everything u) : M.A.CanAfter [g'] n [] M.everything u :=
    have ⟨m, e, can⟩ := canAfter_one.1 h
    have ⟨_, ⟨may, _⟩, _⟩ := can
    canAfter_one.2 ⟨m, e, (good may).2.2 _ _ can⟩
  have same (n u) : M.A.CanAfter [g'] n [] M.everything u ↔ M.A.CanAfter [g] n [] M.everything u :=
    ⟨move back, move there⟩
  cases claim <;> simp only [Shows, AtLeast, AtMost, LowerAfter, UpperAfter, same] at h ⊢ <;>
    exact h

end Model
