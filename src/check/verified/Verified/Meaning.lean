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
  possible_eq : A.onlyPossible ↔ game.restriction = .possible
  marked : game.restriction = .hard → game.rule = .places
  code_eq : A.code = guess
  clues_eq : ∀ g < A.guesses, ∀ s < A.table.size,
    A.clues g (A.key g s) = game.clues (guess g) (game.rule.reply (guess g) (secret s))
  possible : A.onlyPossible → A.guesses = A.table.size ∧ ∀ g < A.guesses, guess g = secret g
  key_eq : ∀ g < A.guesses, ∀ s < A.table.size,
    A.key g s = replyNumber (game.rule.reply (guess g) (secret s))
  key_zero : ∀ g < A.guesses, ∀ s < A.table.size, A.key g s = 0 ↔ A.mustHit ∧ guess g = secret s
  key_alike : ∀ g < A.guesses, ∀ s < A.table.size, ∀ t < A.table.size, A.key g s = A.key g t →
    game.rule.reply (guess g) (secret s) = game.rule.reply (guess g) (secret t)

namespace Model
open Arena
variable {game : Game} (M : Model game) {S : List Nat} {g s r n : Nat} {δ : Nat → Nat}
  {asked : List Code} {H : List Clue}

def everything : List Nat := List.range M.A.table.size

theorem everything_isSet : M.A.IsSet M.everything := ⟨List.pairwise_lt_range, by simp [everything]⟩

theorem secret_inj {t} (hs : s < M.A.table.size) (ht : t < M.A.table.size)
    (h : M.secret s = M.secret t) : s = t := by
  rw [← (M.secret_ok s hs).1, h, (M.secret_ok t ht).1]

theorem key_iff {t} (hg : g < M.A.guesses) (hs : s < M.A.table.size) (ht : t < M.A.table.size) :
    M.A.key g s = M.A.key g t ↔
      game.rule.reply (M.guess g) (M.secret s) = game.rule.reply (M.guess g) (M.secret t) :=
  ⟨M.key_alike g hg s hs t ht, fun h => by rw [M.key_eq g hg s hs, M.key_eq g hg t ht, h]⟩

theorem obeys_iff {h} (hg : g < M.A.guesses) (hs : s < M.A.table.size) (hh : h < M.A.guesses) :
    M.A.Obeys (M.A.clues g (M.A.key g s)) h ↔
      game.Permits (M.guess g) (M.secret s) (M.guess h) := by
  rw [Obeys, M.clues_eq g hg s hs, M.code_eq]
  exact Game.clues_iff M.marked (M.guess_ok g hg).2 (M.secret_ok s hs).2.1 (M.guess_ok h hh).2

/-- `S` is a set, and for each of its members the clues `H` say what the guesses `asked` allow. -/
structure At (asked : List Code) (H : List Clue) (S : List Nat) : Prop where
  set : M.A.IsSet S
  clues : ∀ s ∈ S, ∀ g < M.A.guesses,
    M.A.Obeys H g ↔ ∀ old ∈ asked, game.Permits old (M.secret s) (M.guess g)

theorem start : M.At [] [] M.everything := ⟨M.everything_isSet, by simp [Obeys]⟩

variable {M} in
theorem At.part (here : M.At asked H S) (hg : g < M.A.guesses) (r) :
    M.At (M.guess g :: asked) (M.A.next H g r) (M.A.part S g r) := by
  refine ⟨here.set.sublist part_sublist, fun s member h hh => ?_⟩
  have ⟨hs, key⟩ := mem_part.1 member
  rw [List.forall_mem_cons, ← here.clues s hs h hh, ← M.obeys_iff hg (here.set.2 s hs) hh, key]
  exact List.forall_mem_append

theorem allows_iff (here : M.At asked H S) (hs : s ∈ S) {code} :
    game.allows (M.secret s) (S.map M.secret) asked code ↔
      ∃ g, M.A.May H S g ∧ M.guess g = code := by
  have possible {g} (hg : g < M.A.guesses) (p : M.A.onlyPossible) :
      M.guess g ∈ S.map M.secret ↔ g ∈ S := by
    have ⟨size, same⟩ := M.possible p
    rw [same g hg, List.mem_map]
    exact ⟨fun ⟨t, ht, e⟩ => M.secret_inj (here.set.2 t ht) (size ▸ hg) e ▸ ht, (⟨g, ·, rfl⟩)⟩
  rw [Game.allows_iff, M.guesses_eq, ← M.possible_eq, List.mem_map]
  constructor
  · rintro ⟨⟨g, hg, rfl⟩, left, permits⟩
    have hg := List.mem_range.1 hg
    exact ⟨g, ⟨hg, fun p => (possible hg p).1 (left p), (here.clues s hs g hg).2 permits⟩, rfl⟩
  · rintro ⟨g, ⟨hg, left, obeys⟩, rfl⟩
    exact ⟨⟨g, List.mem_range.2 hg, rfl⟩, fun p => (possible hg p).2 (left p),
      (here.clues s hs g hg).1 obeys⟩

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

theorem play_ask (here : M.At asked H S) (may : M.A.May H S g) (hs : s ∈ S) (next) :
    game.play (M.secret s) (S.map M.secret) asked (.ask (M.guess g) next) =
      match M.A.key g s with
      | 0 => some 1
      | r + 1 => (game.play (M.secret s) ((M.A.part S g r).map M.secret) (M.guess g :: asked)
        (next (game.rule.reply (M.guess g) (M.secret s)))).map (· + 1) := by
  have zero := M.key_zero g may.1 s (here.set.2 s hs)
  rw [M.goal_eq] at zero
  simp only [Game.play, (M.allows_iff here hs).2 ⟨g, may, rfl⟩, ← zero]
  cases key : M.A.key g s with
  | zero => simp
  | succ r => simp only [M.left_eq here.set may.1 (mem_part.2 ⟨hs, key⟩)]; simp

theorem plays_ask (here : M.At asked H S) (may : M.A.May H S g) (pos : ∀ s ∈ S, 1 ≤ δ s)
    {p : Nat → Policy}
    (plays : ∀ r, M.Plays (M.A.part S g r) (M.guess g :: asked) (p r) fun s => min (δ s - 1) n) :
    M.Plays S asked (.ask (M.guess g) fun reply => p (M.replyNumber reply - 1))
      fun s => min (δ s) (n + 1) := by
  intro s hs
  have := pos s hs
  rw [M.play_ask here may hs, ← M.key_eq g may.1 s (here.set.2 s hs)]
  cases key : M.A.key g s with
  | zero => exact ⟨1, by simp only; omega, rfl⟩
  | succ r =>
    obtain ⟨d, le, e⟩ := plays r s (mem_part.2 ⟨hs, key⟩)
    exact ⟨d + 1, by simp only at le ⊢; omega, by simp [e]⟩

theorem policy_of_plan (here : M.At asked H S) (plan : M.A.Plan n H S δ) :
    ∃ p, M.Plays S asked p fun s => min (δ s) n := by
  have done : ∀ {S asked depth}, M.A.Done S → M.Plays S asked .stop depth := by
    intro S asked depth h s hs
    have := M.goal_eq
    unfold Done at h
    match S, hit : M.A.mustHit, goal : game.goal with
    | [t], false, .identify => simp at hs; simp [Game.play, goal, hs]
    | [], _, _ | _ :: _, true, _ | _ :: _ :: _, false, _ | _, false, .hit => simp_all
  induction n generalizing H S δ asked with
  | zero => exact ⟨_, done plan⟩
  | succ n ih =>
    obtain h | ⟨g, opens⟩ := plan
    · exact ⟨_, done h⟩
    · have ⟨_, plays⟩ := Classical.skolem.1 fun r =>
        ih (here.part opens.1.1 r) (opens.2.2 r)
      exact ⟨_, M.plays_ask here opens.1 opens.2.1 plays⟩

/-- A reply that leaves two secrets is that of a part. -/
theorem part_of_left (set : M.A.IsSet S) (hg : g < M.A.guesses) {reply}
    (two : 2 ≤ ((S.map M.secret).filter fun other =>
      game.rule.reply (M.guess g) other = reply).length) :
    ∃ r, ∃ s ∈ M.A.part S g r, game.rule.reply (M.guess g) (M.secret s) = reply := by
  rw [List.filter_map, List.length_map] at two
  generalize e : S.filter _ = T at two
  have sub : M.A.IsSet T := e ▸ set.sublist List.filter_sublist
  have each : ∀ s ∈ T, s ∈ S ∧ game.rule.reply (M.guess g) (M.secret s) = reply := by simp [← e]
  match T, two with
  | s :: t :: _, _ =>
    have ⟨hs, one⟩ := each s (by simp)
    have ⟨ht, other⟩ := each t (by simp)
    have lt := (List.pairwise_cons.1 sub.1).1 t (by simp)
    have same := (M.key_iff hg (set.2 s hs) (set.2 t ht)).2 (one.trans other.symm)
    have : M.A.key g s ≠ 0 := fun zero =>
      Nat.ne_of_lt lt ((M.valid.hit g hg s (set.2 s hs) zero).2 t (set.2 t ht) (by omega))
    exact ⟨M.A.key g s - 1, s, mem_part.2 ⟨hs, by omega⟩, one⟩

theorem policy_of_after {forced} (here : M.At asked H S) (h : M.A.After forced n H S δ) :
    ∃ p, M.Plays S asked p (fun s => min (δ s) n) ∧
      game.Begins (S.map M.secret) (forced.map M.guess) p := by
  induction n using Nat.strongRecOn generalizing forced H S δ asked with | _ n ih =>
  cases forced with
  | nil => have ⟨p, plays⟩ := M.policy_of_plan here h; exact ⟨p, plays, trivial⟩
  | cons g rest =>
    obtain ⟨n, rfl, may, pos, parts⟩ := after_cons.1 h
    have ⟨p, spec⟩ := Classical.skolem.1 fun r =>
      ih n (by omega) (here.part may.1 r) (parts r)
    refine ⟨_, M.plays_ask here may pos fun r => (spec r).1, _, rfl, fun reply => ?_⟩
    dsimp only
    intro two
    obtain ⟨r, s, hs, rfl⟩ := M.part_of_left here.set may.1 two
    rw [M.left_eq here.set may.1 hs] at two ⊢
    rw [← M.key_eq g may.1 s (here.set.2 s (mem_part.1 hs).1), (mem_part.1 hs).2]
    have := (spec r).2
    rwa [still, if_pos (by simpa using two)] at this

theorem parts_of_ask (here : M.At asked H S) (hs : s ∈ S) {code next}
    (plays : M.Plays S asked (.ask code next) fun s => min (δ s) (n + 1)) :
    ∃ g, M.guess g = code ∧ M.A.May H S g ∧ (∀ s ∈ S, 1 ≤ δ s) ∧ ∀ r, ∀ t ∈ M.A.part S g r,
      M.Plays (M.A.part S g r) (code :: asked) (next (game.rule.reply code (M.secret t)))
        fun s => min (δ s - 1) n := by
  obtain ⟨g, may, rfl⟩ : ∃ g, M.A.May H S g ∧ M.guess g = code := by
    obtain ⟨d, _, e⟩ := plays s hs
    refine (M.allows_iff here hs).1 (Decidable.by_contra fun h => ?_)
    simp [Game.play, h] at e
  refine ⟨g, rfl, may, fun s hs => ?_, fun r t ht s hs => ?_⟩
  · obtain ⟨d, le, e⟩ := plays s hs
    rw [M.play_ask here may hs] at e
    split at e <;> simp at e le <;> grind
  obtain ⟨ht, key'⟩ := mem_part.1 ht
  obtain ⟨hs, key⟩ := mem_part.1 hs
  obtain ⟨d, le, e⟩ := plays s hs
  rw [M.play_ask here may hs, key,
    M.key_alike g may.1 s (here.set.2 s hs) t (here.set.2 t ht) (by omega)] at e
  obtain ⟨d, rest, rfl⟩ := Option.map_eq_some_iff.1 e
  exact ⟨d, by simp only at le ⊢; omega, rest⟩

theorem play_pos {secret left code next} :
    game.play secret left asked (.ask code next) ≠ some 0 := by
  simp only [Game.play]; split; simp; split <;> simp

theorem plan_of_policy (n) : ∀ H S δ asked p, M.At asked H S →
    M.Plays S asked p (fun s => min (δ s) n) → M.A.Plan n H S δ := by
  induction n using Nat.strongRecOn with | _ n ih =>
  intro H S δ asked p here plays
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
    obtain ⟨g, rfl, may, pos, parts⟩ := M.parts_of_ask here hs plays
    refine .inr ⟨g, may, pos, fun r => ?_⟩
    by_cases empty : M.A.part S g r = []
    · exact Done.plan (by simp [empty, Done])
    obtain ⟨t, ht⟩ := List.exists_mem_of_ne_nil _ empty
    exact ih n (by omega) _ _ _ _ _ (here.part may.1 r) (parts r t ht)

theorem after_of_policy {forced : List Nat} {p} (listed : ∀ g ∈ forced, g < M.A.guesses)
    (here : M.At asked H S) (hs : s ∈ S) (plays : M.Plays S asked p fun s => min (δ s) n)
    (begins : game.Begins (S.map M.secret) (forced.map M.guess) p) : M.A.After forced n H S δ := by
  induction forced generalizing H S s asked p n δ with
  | nil => exact M.plan_of_policy _ _ _ _ _ _ here plays
  | cons g rest ih =>
    obtain ⟨next, rfl, later⟩ := begins
    have ⟨hg, others⟩ := List.forall_mem_cons.1 listed
    obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := by
      obtain ⟨d, le, e⟩ := plays s hs
      have : d ≠ 0 := fun h => play_pos (h ▸ e)
      exact ⟨n - 1, by simp only at le; omega⟩
    obtain ⟨g', e, may, pos, parts⟩ := M.parts_of_ask here hs plays
    obtain rfl : g' = g := by rw [← (M.guess_ok g' may.1).1, e, (M.guess_ok g hg).1]
    refine after_cons.2 ⟨n, rfl, may, pos, fun r => ?_⟩
    by_cases empty : M.A.part S g' r = []
    · exact after_of_empty empty
    obtain ⟨t, ht⟩ := List.exists_mem_of_ne_nil _ empty
    unfold still
    split
    next two =>
      have later := later (game.rule.reply (M.guess g') (M.secret t))
      simp only [M.left_eq here.set hg ht, List.length_map] at later
      exact ih others (here.part hg r) ht (parts r t ht) (later two)
    next => exact M.plan_of_policy _ _ _ _ _ _ (here.part may.1 r) (parts r t ht)

end Model
