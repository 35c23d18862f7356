import Verified.Claims
import Verified.Cores
import Verified.Forced
import Verified.Numbering
import Verified.Renamings
/-! The checker, and the theorem about it. Whatever the steps are, they can only make it fail. -/

/-- Why a certificate is not accepted. -/
inductive Fault
  | doesNotFollow (why : String)
  | notShown (guess : Code)
  | unreadable (why : String)

/-- Secrets and guesses are given by their numbers. -/
inductive Step
  | play (cap guess : Nat) (set : Position)
  | bound (cap total branches : Nat) (set : Position) (renamings : List Renaming)
  | core (cap : Nat) (set : Position) (renamings : List Renaming) (used rooms : List Nat)
  | superset (core : Nat) (set : Position)
  | image (set : Position) (renaming_ : Renaming)
  | opening (guess worst total minTotal : Nat) (renamings : List Renaming)
  | fault (fault : Fault)

def require (P : Prop) [Decidable P] (why : String) : Except Fault (PLift P) :=
  if h : P then .ok ⟨h⟩ else .error (.doesNotFollow why)

def expect {α} (value : Option α) (why : String) : Except Fault α :=
  value.elim (.error (.doesNotFollow why)) .ok

def rising : (least : Nat) → List Nat → (past : Nat) → Bool
  | _, [], _ => true
  | least, s :: S, past => least ≤ s && s < past && rising (s + 1) S past

theorem rising_spec {least S past} (h : rising least S past) :
    S.Pairwise (· < ·) ∧ ∀ s ∈ S, least ≤ s ∧ s < past := by
  induction S generalizing least with
  | nil => simp
  | cons s S ih => simp [rising] at h; have := ih h.2; simp only [List.pairwise_cons]; grind

namespace Model
open Arena
variable {game : Game} (M : Model game)

structure State where
  lower : Facts M.A.Lower := {}
  upper : Facts M.A.Upper := {}
  cores : Array (Fact M.A.Lower) := #[]
  rows : Std.HashMap Nat { row // game.HasRow row } := {}

variable {M}

def State.learnLower (state : M.State) (fact : Fact M.A.Lower) : M.State :=
  if fact.total ≤ knownLower state.lower fact.clues fact.set fact.cap then state
  else { state with lower := state.lower.add fact }

def State.learnUpper (state : M.State) (fact : Fact M.A.Upper) : M.State :=
  if (knownUpper state.upper fact.clues fact.set fact.cap).any (·.1 ≤ fact.total) then state
  else { state with upper := state.upper.add fact }

def State.atMost (state : M.State) (forced : List Nat) (cap t : Nat) :
    Except Fault (PLift (M.AtMost forced cap t)) := do
  let why := "no policy as good as this is shown"
  let ⟨u, upper⟩ ← expect (upperAfter M.valid state.upper forced [] M.everything cap) why
  return ⟨u, (← require (u ≤ t) why).down, upper⟩

def State.atLeast (state : M.State) (forced : List Nat) (cap t : Nat) :
    Except Fault (PLift (M.AtLeast forced cap t)) := do
  let known := lowerAfter M.valid state.lower forced [] M.everything M.everything_isSet cap
  let ⟨le⟩ ← require (t ≤ known) "a better policy is not ruled out"
  return ⟨fun n u fits can => Nat.le_trans le (known.2 n u fits can)⟩

def State.atLeastBelow (state : M.State) (forced : List Nat) (w t : Nat) :
    Except Fault (PLift (w = 0 ∨ M.AtLeast forced (w - 1) t)) :=
  if h : w = 0 then return ⟨.inl h⟩ else return ⟨.inr (← state.atLeast forced (w - 1) t).down⟩

def State.shows (state : M.State) (forced : List Nat) (cap : Option Nat) (claim : Claim) :
    Except Fault (PLift (M.Shows forced cap claim)) :=
  let within w := require (w < anyCap ∧ w ≤ cap.getD w) "the worst is past the cap"
  match claim with
  | .optimalWorst w t => return ⟨(← within w).down, (← state.atMost forced w t).down,
    (← state.atLeast forced w t).down, (← state.atLeastBelow forced w infinite).down⟩
  | .optimalAverage w t => return ⟨(← within w).down, (← state.atMost forced w t).down,
    (← state.atLeast forced (cap.getD anyCap) t).down, (← state.atLeastBelow forced w (t + 1)).down⟩
  | .leastWorst w => return ⟨(← within w).down, (← state.atMost forced w infinite).down,
    (← state.atLeastBelow forced w infinite).down⟩
  | .leastTotal t => return ⟨(← require (cap = none) "a least total has no cap").down,
    (← state.atMost forced anyCap t).down, (← state.atLeast forced anyCap t).down⟩
  | .noPolicy => return ⟨(← require cap.isSome "no-policy needs a cap").down,
    (← state.atLeast forced (cap.getD 0) infinite).down⟩
  | .mostWithin _ _ =>
    return ⟨(← require _ "most-within needs a cap, and no more than the whole weight").down,
      (← state.atMost forced _ _).down, (← state.atLeast forced _ _).down⟩

variable (M) in
abbrev Symmetry := M.A.Copy [] M.everything [] M.everything

variable (M) in
/-- The guesses that the copies reach from `g`. Each comes with the copy that undoes it. -/
def classOf (copies : List (M.Symmetry × M.Symmetry)) (g : Nat) :
    Array { h // M.A.AsGood [] M.everything g h ∧ M.A.AsGood [] M.everything h g } := Id.run do
  let mut found : Array { h // M.A.AsGood [] M.everything g h ∧ M.A.AsGood [] M.everything h g } :=
    #[⟨g, .refl, .refl⟩]
  let mut seen : Std.HashSet Nat := {g}
  for i in [:M.A.guesses] do
    let some ⟨h, there, back⟩ := found[i]? | break
    for (copy, undo) in copies do
      let image := copy.ψ h
      if new : !seen.contains image ∧ undo.ψ image = h then
        seen := seen.insert image
        found := found.push ⟨image, there.trans (copy.asGood h),
          (new.2 ▸ undo.asGood image).trans back⟩
  return found

variable (M) in
def openSet (S : List Nat) : Except Fault (PLift (M.A.IsSet S ∧ ¬M.A.Done S)) := do
  let ⟨ok, open_⟩ ← require (rising 0 S M.A.table.size ∧ ¬M.A.Done S) "this is no set of secrets"
  return ⟨⟨(rising_spec ok).1, fun s hs => ((rising_spec ok).2 s hs).2⟩, open_⟩

def State.coreWithin (state : M.State) (S : List Nat) (number : Nat) :
    Except Fault { core : Fact M.A.Lower // ¬M.A.onlyPossible ∧ core.set.Sublist S } := do
  let core ← expect state.cores[number - 1]? s!"core {number} has not been proved"
  let ⟨listed⟩ ←
    require (¬M.A.onlyPossible) "a subset says nothing of a set under 'guesses possible'"
  let ⟨sub⟩ ← require (core.set.Sublist S) s!"core {number} is not in the set"
  return ⟨core, listed, sub⟩

def tooHeavy := "there is no secret or no such guess, or the weights are too large"

def State.step (state : M.State) (complete : Option M.Complete) (step : Step) :
    Except Fault M.State := do
  let copy ρ P Q := expect (M.copy complete ρ P Q)
    "a symmetry does not keep the set, its weights or the guesses"
  match step with
  | .fault fault => throw fault
  | .play cap g P =>
    let ⟨t, upper⟩ ← expect (upperAfter M.valid state.upper [g] (M.clues P) P.members cap)
      "the guess is not allowed, or leaves a part with no policy in the cap"
    return state.learnUpper ⟨M.clues P, P.members, cap, t,
      let ⟨n, fits, can⟩ := upper; let ⟨_, e, can⟩ := canAfter_one.1 can; ⟨n, fits, e ▸ can.can⟩⟩
  | .bound cap t b P renamings =>
    let ⟨set, open_⟩ ← M.openSet P.members
    let ⟨hb⟩ ← require (1 ≤ b) "there must be a branch"
    let lower ← (bound M.valid state.lower set open_ hb (← renamings.mapM (copy · P P)) cap t
      (M.A.formula ..) true (fun _ => false) nofun).mapError (.notShown <| M.guess ·)
    return state.learnLower ⟨M.clues P, P.members, cap, t, lower.down⟩
  | .core cap P renamings used rooms =>
    let ⟨set, open_⟩ ← M.openSet P.members
    let used ← used.mapM (state.coreWithin P.members · |>.map (·.1))
    let _ ← require (used.all (cap ≤ ·.cap + 1)) "a core in use is for too low a cap"
    let lower ← (core M.valid state.lower set open_ (← renamings.mapM (copy · P P)) cap used
      rooms).mapError (.notShown <| M.guess ·)
    let fact := ⟨M.clues P, P.members, cap, infinite, lower.down⟩
    let state := state.learnLower fact
    return { state with cores := state.cores.push fact }
  | .superset number P =>
    let ⟨core, listed, sub⟩ ← state.coreWithin P.members number
    let ⟨fewer⟩ ← require (core.clues ⊆ M.clues P)
      s!"the set may allow a guess that core {number} does not"
    return state.learnLower
      ⟨_, P.members, core.cap, core.total, (core.proof.superset listed sub).narrow fewer⟩
  | .image P ρ =>
    let Q := M.image ρ P
    let there ← copy ρ P Q
    let state := (state.lower.near Q.members).foldl (init := state) fun state fact =>
      if h : fact.set = Q.members ∧ fact.clues ⊆ M.clues Q then
        state.learnLower ⟨_, _, fact.cap, fact.total, there.lower (h.1 ▸ fact.proof.narrow h.2)⟩
      else state
    if (state.upper.near Q.members).isEmpty then return state
    let back ← copy ρ.inverse Q P
    return (state.upper.near Q.members).foldl (init := state) fun state fact =>
      if h : fact.set = Q.members ∧ M.clues Q ⊆ fact.clues then
        state.learnUpper ⟨_, _, fact.cap, fact.total, back.upper (h.1 ▸ fact.proof.widen h.2)⟩
      else state
  | .opening g worst total minTotal renamings =>
    let ⟨plain⟩ ← require (M.A.spare = none) "with 'spare', the only conclusion is most-within"
    let ⟨best⟩ ← state.shows [g] none (.optimalWorst worst total)
    let ⟨least⟩ ← state.shows [g] none (.leastTotal minTotal)
    let start : Position := ⟨M.everything, []⟩
    let copies : List (M.Symmetry × M.Symmetry) ← renamings.mapM fun ρ =>
      return (← copy ρ start start, ← copy ρ.inverse start start)
    (M.classOf copies g).foldlM (init := state) fun state ⟨h, there, back⟩ => do
      let ⟨sane⟩ ← require (M.Sane [h]) tooHeavy
      return { state with rows := state.rows.insert h ⟨⟨M.guess h, worst, total, minTotal⟩,
        (best.transfer there back).holds sane plain (by simp),
        (least.transfer there back).holds sane plain (by simp)⟩ }

def State.conclude (state : M.State) :
    (statement : Statement) → Except Fault { rows // game.Satisfies rows statement }
  | .policy codes cap claim => do
    let forced := codes.map M.guessNumber
    let ⟨same⟩ ← require (forced.map M.guess = codes) "a forced guess is not a guess"
    let ⟨sane⟩ ← require (M.Sane forced) tooHeavy
    let ⟨counted⟩ ←
      require (M.A.spare = claim.spare cap) "the spare guesses do not fit the conclusion"
    let ⟨real⟩ ← require (∀ c ∈ cap, c < anyCap) "the cap is too high"
    let ⟨shows⟩ ← state.shows forced cap claim
    return ⟨[], same ▸ shows.holds sane counted real⟩
  | .openings all => do
    let rows := ((List.range M.A.guesses).filterMap (state.rows[·]?)).unattach
    let _ ← require (!rows.isEmpty) "no opening is valued, so nothing is proved"
    let ⟨each⟩ ← require (all → rows.map (·.guess) = game.guesses) "some opening is not valued"
    return ⟨rows, fun _ h => (List.mem_unattach.1 h).1, fun h _ member =>
      List.mem_map.1 (each h ▸ member)⟩

end Model

/-- A proof: how costs are counted, and the steps with their lines, for any numbering. -/
structure Steps (game : Game) where
  spare : Option Nat
  numbered : Model game → Array (Nat × Step)

/-- A fault comes with the number of its line, or none if it is not in a step. -/
def follow (game : Game) (steps : Steps game) :
    Except (Option Nat × Fault) ((M : Model game) × M.State) := do
  let some M := game.model steps.spare
    | throw (none, .unreadable "this checker does not cover the game")
  let complete := M.complete
  return ⟨M, ← (steps.numbered M).foldlM (init := {}) fun state (line, step) =>
    (state.step complete step).mapError (some line, ·)⟩

def prove (game : Game) (statement : Statement) (steps : Steps game) :
    Except (Option Nat × Fault) { rows // game.Satisfies rows statement } := do
  ((← follow game steps).2.conclude statement).mapError (none, ·)

def check (game : Game) (statement : Statement) (steps : Steps game) :
    Except (Option Nat × Fault) (List Row) := (prove game statement steps).map (·.1)

/-- If the checker accepts, then the statement holds of the game. -/
theorem check_sound {game statement steps rows} (accepted : check game statement steps = .ok rows) :
    game.Satisfies rows statement := by
  unfold check at accepted
  cases h : prove game statement steps with
  | error _ => rw [h] at accepted; cases accepted
  | ok proved => rw [h] at accepted; cases accepted; exact proved.2
