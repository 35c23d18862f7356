import Verified.Meaning
import Verified.Bounds
/-! From bounds on the set of all secrets to the claims of the rules. -/

namespace Model
open Arena
variable {game : Game} (M : Model game)

/-- `Can`, for all secrets and perhaps a forced opening. -/
def CanFirst : (first : Option Nat) → (n t : Nat) → Prop
  | none, n, t => M.A.Can n M.everything t
  | some g, n, t => ∃ m, n = m + 1 ∧ M.A.CanOpen g m M.everything t

def AtLeast (first : Option Nat) (cap t : Nat) : Prop := ∀ n u, Fits n cap → M.CanFirst first n u → t ≤ u
def AtMost (first : Option Nat) (cap t : Nat) : Prop := ∃ n u, Fits n cap ∧ M.CanFirst first n u ∧ u ≤ t

/-- There are secrets, the opening is a guess, and no policy within a cap costs `infinite`. -/
def Sane (first : Option Nat) : Prop := 0 < M.A.table.size ∧ (∀ g ∈ first, g < M.A.guesses) ∧
  anyCap * sumOf game.secrets game.weight < infinite
instance {first} : Decidable (M.Sane first) := by unfold Sane; infer_instance

variable {M} {first cap : Option Nat} {depth : Code → Nat} {n u w t : Nat}

theorem worst_le : game.worst depth ≤ n ↔ ∀ secret ∈ game.secrets, depth secret ≤ n := by
  unfold Game.worst
  induction game.secrets <;> simp [Nat.max_le, *]

theorem total_eq : game.total depth = M.A.cost M.everything fun s => depth (M.secret s) := by
  show sumOf _ _ = _
  rw [M.secrets_eq, sumOf_map]
  exact sumOf_congr fun s hs => by rw [(M.secret_ok s (List.mem_range.1 hs)).2.2]

theorem secret_mem {s} (hs : s ∈ M.everything) : M.secret s ∈ game.secrets :=
  M.secrets_eq ▸ List.mem_map_of_mem hs

theorem can_of_reaches (sane : M.Sane first) (h : game.Reaches (first.toList.map M.guess) cap depth) :
    M.CanFirst first (game.worst depth) (game.total depth) ∧ ∀ c ∈ cap, game.worst depth ≤ c := by
  obtain ⟨p, begins, each⟩ := h
  refine ⟨?_, fun c hc => worst_le.2 fun s hs => (each s hs).2 c hc⟩
  have plays : M.Plays M.everything [] p fun s => min (depth (M.secret s)) (game.worst depth) :=
    fun s hs => ⟨_, Nat.le_min.2 ⟨Nat.le_refl _, worst_le.1 (Nat.le_refl _) _ (secret_mem hs)⟩,
      by rw [everything, ← M.secrets_eq]; exact (each _ (secret_mem hs)).1⟩
  have cost := Nat.le_of_eq (total_eq (M := M) (depth := depth)).symm
  cases first with
  | none => exact ⟨_, M.plan_of_policy _ _ _ _ _ M.everything_isSet plays, cost⟩
  | some g =>
    obtain ⟨next, rfl, _⟩ := begins
    have member : 0 ∈ M.everything := List.mem_range.2 sane.1
    obtain ⟨m, hm⟩ : ∃ m, game.worst depth = m + 1 := by
      obtain ⟨d, le, e⟩ := plays 0 member
      have : d ≠ 0 := fun h => play_pos (h ▸ e)
      exact ⟨game.worst depth - 1, by simp only at le; omega⟩
    rw [hm] at plays
    obtain ⟨g', e, opens⟩ := M.opens_of_ask M.everything_isSet member plays (M.plan_of_policy m)
    obtain rfl : g' = g := by
      rw [← (M.guess_ok g' opens.1.1).1, e, (M.guess_ok g (sane.2.1 g rfl)).1]
    exact ⟨m, hm, _, opens, cost⟩

theorem reaches_of_can (h : M.CanFirst first n u) (capped : ∀ c ∈ cap, n ≤ c) :
    ∃ depth, game.Reaches (first.toList.map M.guess) cap depth ∧ game.worst depth ≤ n ∧
      game.total depth ≤ u := by
  obtain ⟨p, δ, begins, plays, cost⟩ : ∃ p δ, game.Begins game.secrets (first.toList.map M.guess) p ∧
      M.Plays M.everything [] p (fun s => min (δ s) n) ∧ M.A.cost M.everything δ ≤ u := by
    cases first with
    | none =>
      have ⟨δ, plan, cost⟩ := h
      have ⟨p, plays⟩ := M.policy_of_plan (asked := []) M.everything_isSet plan
      exact ⟨p, δ, trivial, plays, cost⟩
    | some g =>
      obtain ⟨m, rfl, δ, opens, cost⟩ := h
      have ⟨next, plays⟩ := M.plays_ask (asked := []) M.everything_isSet opens fun r =>
        M.policy_of_plan (M.everything_isSet.sublist part_sublist) (opens.2.2 r)
      exact ⟨_, δ, ⟨next, rfl, fun _ _ => trivial⟩, plays, cost⟩
  unfold Plays at plays
  rw [show M.everything.map M.secret = game.secrets from M.secrets_eq.symm] at plays
  let depth secret := (game.play secret game.secrets [] p).getD 0
  have each : ∀ secret ∈ game.secrets,
      game.play secret game.secrets [] p = some (depth secret) ∧ depth secret ≤ n := by
    intro secret member
    obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (M.secrets_eq ▸ member)
    have ⟨d, le, e⟩ := plays s hs
    simp only [depth, e, Option.getD_some, true_and] at le ⊢; omega
  refine ⟨depth, ⟨p, begins, fun s hs => ⟨(each s hs).1, fun c hc =>
    Nat.le_trans (each s hs).2 (capped c hc)⟩⟩, worst_le.2 fun s hs => (each s hs).2, ?_⟩
  rw [total_eq (M := M)]
  refine Nat.le_trans (sumOf_le fun s hs => Nat.mul_le_mul_left _ ?_) cost
  have ⟨d, le, e⟩ := plays s hs
  simp only [depth, e, Option.getD_some] at le ⊢; omega

theorem AtLeast.total {c} (h : M.AtLeast first c t) (sane : M.Sane first)
    (reaches : game.Reaches (first.toList.map M.guess) cap depth) (fits : Fits (game.worst depth) c) :
    t ≤ game.total depth := h _ _ fits (can_of_reaches sane reaches).1

theorem AtLeast.worst {c} (h : M.AtLeast first c infinite) (sane : M.Sane first) (real : c < anyCap)
    (reaches : game.Reaches (first.toList.map M.guess) cap depth) : c < game.worst depth := by
  refine Nat.lt_of_not_le fun le => ?_
  have := h.total sane reaches (.inl le)
  have : game.total depth ≤ anyCap * sumOf game.secrets game.weight := by
    rw [← sumOf_mul]
    refine sumOf_le fun s hs => ?_
    rw [Nat.mul_comm]
    exact Nat.mul_le_mul_right _ (by have := worst_le.1 le s hs; omega)
  have := sane.2.2
  omega

theorem AtMost.reaches {c} (h : M.AtMost first c t) (capped : ∀ k ∈ cap, c ≤ k ∧ k < anyCap) :
    ∃ depth, game.Reaches (first.toList.map M.guess) cap depth ∧ Fits (game.worst depth) c ∧
      game.total depth ≤ t := by
  obtain ⟨n, u, fits, can, le⟩ := h
  unfold Fits at *
  have ⟨depth, reaches, _, _⟩ := reaches_of_can (cap := cap) can fun k hk => by have := capped k hk; omega
  exact ⟨depth, reaches, by omega, by omega⟩

/-- The bounds that a claim needs, as in the manual's table of conclusions. -/
def Shows (M : Model game) (first cap : Option Nat) : Claim → Prop
  | .optimalWorst w t => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost first w t ∧ M.AtLeast first w t ∧
    (w = 0 ∨ M.AtLeast first (w - 1) infinite)
  | .optimalAverage w t => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost first w t ∧
    M.AtLeast first (cap.getD anyCap) t ∧ (w = 0 ∨ M.AtLeast first (w - 1) (t + 1))
  | .leastWorst w => (w < anyCap ∧ w ≤ cap.getD w) ∧ M.AtMost first w infinite ∧
    (w = 0 ∨ M.AtLeast first (w - 1) infinite)
  | .leastTotal t => cap = none ∧ M.AtMost first anyCap t ∧ M.AtLeast first anyCap t
  | .noPolicy => cap.isSome ∧ M.AtLeast first (cap.getD 0) infinite
  | .mostWithin .. => False

theorem Shows.holds {claim} (h : M.Shows first cap claim) (sane : M.Sane first)
    (real : ∀ c ∈ cap, c < anyCap) : game.Holds (first.toList.map M.guess) cap claim := by
  have capped {w} (h : w ≤ cap.getD w) : ∀ k ∈ cap, w ≤ k ∧ k < anyCap :=
    fun k hk => ⟨by cases hk; exact h, real k hk⟩
  have deep {w depth} (small : w < anyCap) (h : w = 0 ∨ M.AtLeast first (w - 1) infinite)
      (reaches : game.Reaches (first.toList.map M.guess) cap depth) : w ≤ game.worst depth := by
    obtain h | h := h
    · omega
    · have := h.worst sane (by omega) reaches; omega
  match claim, h with
  | .optimalWorst w t, ⟨⟨small, within⟩, most, least, below⟩ =>
    have ⟨d, reaches, fits, le⟩ := most.reaches (capped within)
    have := deep small below reaches
    have := least.total sane reaches fits
    exact ⟨⟨d, reaches, by unfold Fits at fits; omega⟩, fun d reaches =>
      ⟨deep small below reaches, fun e => least.total sane reaches (.inl (by omega))⟩⟩
  | .optimalAverage w t, ⟨⟨small, within⟩, most, least, below⟩ =>
    have each (d) (reaches : game.Reaches (first.toList.map M.guess) cap d) :
        game.total d ≥ t ∧ (game.total d = t → game.worst d ≥ w) := by
      refine ⟨least.total sane reaches ?_, fun e => Nat.le_of_not_lt fun lt => ?_⟩
      · cases cap with
        | none => exact .inr (Nat.le_refl _)
        | some c => exact .inl ((can_of_reaches sane reaches).2 c rfl)
      · have := (below.resolve_left (by omega)).total sane reaches (.inl (by omega)); omega
    have ⟨d, reaches, fits, le⟩ := most.reaches (capped within)
    exact ⟨⟨d, reaches, by have := each d reaches; unfold Fits at fits; omega⟩, each⟩
  | .leastWorst w, ⟨⟨small, within⟩, most, below⟩ =>
    have ⟨d, reaches, fits, _⟩ := most.reaches (capped within)
    have := deep small below reaches
    exact ⟨⟨d, reaches, by unfold Fits at fits; omega⟩, fun d => deep small below⟩
  | .leastTotal t, ⟨free, most, least⟩ =>
    have ⟨d, reaches, fits, _⟩ := most.reaches (cap := cap) (by simp [free])
    have := least.total sane reaches fits
    exact ⟨⟨d, reaches, by omega⟩, fun d reaches => least.total sane reaches (.inr (Nat.le_refl _))⟩
  | .noPolicy, ⟨given, least⟩ =>
    obtain ⟨c, rfl⟩ := Option.isSome_iff_exists.1 given
    exact fun d reaches => Nat.not_le_of_lt (least.worst sane (real c rfl) reaches)
      ((can_of_reaches sane reaches).2 c rfl)

theorem Shows.transfer {g g' claim} (h : M.Shows (some g) cap claim)
    (there : M.A.AsGood M.everything g g') (back : M.A.AsGood M.everything g' g) :
    M.Shows (some g') cap claim := by
  have move {g g' n u} (good : M.A.AsGood M.everything g g') :
      M.CanFirst (some g) n u → M.CanFirst (some g') n u := fun ⟨m, e, can⟩ =>
    have ⟨_, ⟨may, _⟩, _⟩ := can
    ⟨m, e, (good may).2.2 _ _ can⟩
  have same (n u) : M.CanFirst (some g') n u ↔ M.CanFirst (some g) n u := ⟨move back, move there⟩
  cases claim <;> simp only [Shows, AtLeast, AtMost, same] at h ⊢ <;> exact h

end Model
