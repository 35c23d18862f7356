import Verified.Rules
import Verified.Plans
/-! A plan in the numbered game is a policy by the rules, and a policy is a plan. -/

/-- A numbering of a game's secrets, guesses and replies. -/
structure Model (game : Game) where
  A : Arena
  (secret guess : Nat → Code)
  (secretNumber guessNumber : Code → Nat)
  replyNumber : Reply → Nat
  length : Nat
  valid : A.Valid
  secrets_eq : game.secrets = (List.range A.table.size).map secret
  guesses_eq : game.guesses = (List.range A.guesses).map guess
  secret_ok : ∀ s < A.table.size,
    secretNumber (secret s) = s ∧ (secret s).length = length ∧ A.weight s = game.weight (secret s)
  guess_ok : ∀ g < A.guesses, guessNumber (guess g) = g ∧ (guess g).length = length
  goal_eq : A.mustHit ↔ game.goal = .hit
  restriction_eq : game.restriction = if A.onlyPossible then .possible else .free
  possible : A.onlyPossible → A.guesses = A.table.size ∧ ∀ g < A.guesses, guess g = secret g
  key_eq : ∀ g < A.guesses, ∀ s < A.table.size,
    A.key g s = replyNumber (game.rule.reply (guess g) (secret s))
  key_zero : ∀ g < A.guesses, ∀ s < A.table.size, A.key g s = 0 ↔ A.mustHit ∧ guess g = secret s
  key_alike : ∀ g < A.guesses, ∀ s < A.table.size, ∀ t < A.table.size, A.key g s = A.key g t →
    game.rule.reply (guess g) (secret s) = game.rule.reply (guess g) (secret t)

namespace Model
open Arena
variable {game : Game} (M : Model game) {S : List Nat} {g s r n : Nat} {δ : Nat → Nat}
  {asked : List Code}

def everything : List Nat := List.range M.A.table.size

theorem everything_isSet : M.A.IsSet M.everything := ⟨List.pairwise_lt_range, by simp [everything]⟩

theorem secret_inj {t} (hs : s < M.A.table.size) (ht : t < M.A.table.size)
    (h : M.secret s = M.secret t) : s = t := by
  rw [← (M.secret_ok s hs).1, h, (M.secret_ok t ht).1]

theorem key_iff {t} (hg : g < M.A.guesses) (hs : s < M.A.table.size) (ht : t < M.A.table.size) :
    M.A.key g s = M.A.key g t ↔
      game.rule.reply (M.guess g) (M.secret s) = game.rule.reply (M.guess g) (M.secret t) :=
  ⟨M.key_alike g hg s hs t ht, fun h => by rw [M.key_eq g hg s hs, M.key_eq g hg t ht, h]⟩

theorem allows_iff (set : M.A.IsSet S) {secret code} :
    game.allows secret (S.map M.secret) asked code ↔ ∃ g, M.A.May S g ∧ M.guess g = code := by
  simp only [Game.allows, M.restriction_eq, M.guesses_eq, May]
  by_cases h : M.A.onlyPossible
  · have ⟨size, same⟩ := M.possible h
    have := set.2
    simp [h]; grind
  · simp [h]

theorem left_eq (set : M.A.IsSet S) (hg : g < M.A.guesses) (hs : s ∈ M.A.part S g r) :
    (S.map M.secret).filter (fun other =>
      game.rule.reply (M.guess g) other = game.rule.reply (M.guess g) (M.secret s)) =
    (M.A.part S g r).map M.secret := by
  rw [List.filter_map]
  refine congrArg _ (List.filter_congr fun t ht => ?_)
  have ⟨hs, key⟩ := mem_part.1 hs
  rw [Bool.eq_iff_iff]
  simp [← M.key_iff hg (set.2 t ht) (set.2 s hs), key]

/-- The policy finishes each member `s` of the set within `depth s`. -/
def Plays (S : List Nat) (asked : List Code) (policy : Policy) (depth : Nat → Nat) : Prop :=
  ∀ s ∈ S, ∃ d ≤ depth s, game.play (M.secret s) (S.map M.secret) asked policy = some d

theorem play_ask (set : M.A.IsSet S) (may : M.A.May S g) (hs : s ∈ S) (next) :
    game.play (M.secret s) (S.map M.secret) asked (.ask (M.guess g) next) =
      match M.A.key g s with
      | 0 => some 1
      | r + 1 => (game.play (M.secret s) ((M.A.part S g r).map M.secret) (M.guess g :: asked)
        (next (game.rule.reply (M.guess g) (M.secret s)))).map (· + 1) := by
  have zero := M.key_zero g may.1 s (set.2 s hs)
  rw [M.goal_eq] at zero
  simp only [Game.play, (M.allows_iff set).2 ⟨g, may, rfl⟩, ← zero]
  cases key : M.A.key g s with
  | zero => simp
  | succ r => simp only [M.left_eq set may.1 (mem_part.2 ⟨hs, key⟩)]; simp

theorem plays_ask (set : M.A.IsSet S) (opens : M.A.Opens g n S δ)
    (parts : ∀ r, ∃ p, M.Plays (M.A.part S g r) (M.guess g :: asked) p fun s => min (δ s - 1) n) :
    ∃ next, M.Plays S asked (.ask (M.guess g) next) fun s => min (δ s) (n + 1) := by
  obtain ⟨p, plays⟩ := Classical.skolem.1 parts
  refine ⟨fun reply => p (M.replyNumber reply - 1), fun s hs => ?_⟩
  have := opens.2.1 s hs
  rw [M.play_ask set opens.1 hs, ← M.key_eq g opens.1.1 s (set.2 s hs)]
  cases key : M.A.key g s with
  | zero => exact ⟨1, by simp only; omega, rfl⟩
  | succ r =>
    obtain ⟨d, le, e⟩ := plays r s (mem_part.2 ⟨hs, key⟩)
    exact ⟨d + 1, by simp only at le ⊢; omega, by simp [e]⟩

theorem policy_of_plan (set : M.A.IsSet S) (plan : M.A.Plan n S δ) :
    ∃ p, M.Plays S asked p fun s => min (δ s) n := by
  have done : ∀ {S asked depth}, M.A.Done S → M.Plays S asked .stop depth := by
    intro S asked depth h s hs
    have := M.goal_eq
    unfold Done at h
    match S, hit : M.A.mustHit, goal : game.goal with
    | [t], false, .identify => simp at hs; simp [Game.play, goal, hs]
    | [], _, _ | _ :: _, true, _ | _ :: _ :: _, false, _ | _, false, .hit => simp_all
  induction n generalizing S δ asked with
  | zero => exact ⟨_, done plan⟩
  | succ n ih =>
    obtain h | ⟨g, opens⟩ := plan
    · exact ⟨_, done h⟩
    · have ⟨_, h⟩ := M.plays_ask (asked := asked) set opens fun r =>
        ih (set.sublist part_sublist) (opens.2.2 r)
      exact ⟨_, h⟩

theorem opens_of_ask (set : M.A.IsSet S) (hs : s ∈ S) {code next}
    (plays : M.Plays S asked (.ask code next) fun s => min (δ s) (n + 1))
    (parts : ∀ T δ asked p, M.A.IsSet T → M.Plays T asked p (fun s => min (δ s) n) → M.A.Plan n T δ) :
    ∃ g, M.guess g = code ∧ M.A.Opens g n S δ := by
  obtain ⟨g, may, rfl⟩ : ∃ g, M.A.May S g ∧ M.guess g = code := by
    obtain ⟨d, _, e⟩ := plays s hs
    refine (M.allows_iff (asked := asked) (secret := M.secret s) set).1 (Decidable.by_contra fun h => ?_)
    simp [Game.play, h] at e
  refine ⟨g, rfl, may, fun s hs => ?_, fun r => ?_⟩
  · obtain ⟨d, le, e⟩ := plays s hs
    rw [M.play_ask set may hs] at e
    split at e <;> simp at e le <;> grind
  by_cases empty : M.A.part S g r = []
  · exact Done.plan (by simp [empty, Done])
  obtain ⟨t, ht⟩ := List.exists_mem_of_ne_nil _ empty
  obtain ⟨ht, key'⟩ := mem_part.1 ht
  refine parts _ _ (M.guess g :: asked) (next (game.rule.reply (M.guess g) (M.secret t)))
    (set.sublist part_sublist) fun s hs => ?_
  obtain ⟨hs, key⟩ := mem_part.1 hs
  obtain ⟨d, le, e⟩ := plays s hs
  rw [M.play_ask set may hs, key,
    M.key_alike g may.1 s (set.2 s hs) t (set.2 t ht) (by omega)] at e
  obtain ⟨d, rest, rfl⟩ := Option.map_eq_some_iff.1 e
  exact ⟨d, by simp only at le ⊢; omega, rest⟩

theorem play_pos {secret left code next} : game.play secret left asked (.ask code next) ≠ some 0 := by
  simp only [Game.play]; split; simp; split <;> simp

theorem plan_of_policy (n) : ∀ S δ asked p, M.A.IsSet S →
    M.Plays S asked p (fun s => min (δ s) n) → M.A.Plan n S δ := by
  induction n using Nat.strongRecOn with | _ n ih =>
  intro S δ asked p set plays
  by_cases empty : S = []
  · exact Done.plan (by simp [empty, Done])
  obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ empty
  obtain ⟨d, le, e⟩ := plays s hs
  match p, n with
  | .stop, _ =>
    simp only [Game.play, Option.ite_none_right_eq_some] at e
    have size := congrArg List.length e.1.2
    simp at size
    exact Done.plan (by simp [Done, M.goal_eq, e.1.1, size])
  | .ask _ _, 0 => exact absurd (show d = 0 by simpa using le) fun h => play_pos (h ▸ e)
  | .ask _ _, n + 1 =>
    have ⟨g, _, opens⟩ := M.opens_of_ask set hs plays (ih n (by omega))
    exact .inr ⟨g, opens⟩

end Model
