import Verified.Rules
/-! Guards against rules that say too little or too much. These use no checker. -/

section Scoring
open Mark

example : Rule.counts.reply [0, 0, 1, 2] [0, 1, 0, 3] = .counts 1 2 := by decide
example : Rule.hits.reply [0, 0, 1, 2] [0, 1, 0, 3] = .hits 1 := by decide
example : Rule.places.reply [0, 0, 1, 2] [0, 1, 0, 3] = .places [green, yellow, yellow, black] := by
  decide
example : Rule.counts.reply [1, 2, 3, 4] [4, 3, 2, 1] = .counts 0 4 := by decide
example : Rule.counts.reply [1, 1, 1, 1] [1, 2, 1, 3] = .counts 2 0 := by decide
example : Rule.counts.reply [1, 1, 2, 2] [2, 3, 1, 3] = .counts 0 2 := by decide

def word (letters : List Char) : Code := letters.map Char.toNat

-- One spare e marks only the first of two, and a hit uses its copy up even further right.
example : Rule.places.reply (word ['s', 'p', 'e', 'e', 'd']) (word ['a', 'b', 'i', 'd', 'e']) =
    .places [black, black, yellow, black, yellow] := by decide
example : Rule.places.reply (word ['g', 'e', 'e', 's', 'e']) (word ['t', 'h', 'o', 's', 'e']) =
    .places [black, black, black, green, green] := by decide

end Scoring

/-- Two secrets of one symbol, of which the second weighs 3. -/
def coin (goal : Goal) (restriction := Restriction.free) : Game where
  goal
  restriction
  rule := .counts
  secrets := [[0], [1]]
  weight code := if code = [1] then 3 else 1
  guesses := [[0], [1]]

def inTurn : List Code → Policy
  | [] => .stop
  | guess :: rest => .ask guess fun _ => inTurn rest

-- A policy may not stop early, nor guess what the game bars.
example : (coin .hit).play [0] [[0], [1]] [] (inTurn [[1]]) = none := by decide
example : (coin .identify).play [0] [[0], [1]] [] (inTurn [[1]]) = some 1 := by decide
example : (coin .identify).play [0] [[0], [1]] [] (inTurn [[2], [1]]) = none := by decide
example : (coin .hit).play [0] [[0], [1]] [] (inTurn [[1], [1], [0]]) = some 3 := by decide
example : (coin .hit .possible).play [0] [[0], [1]] [] (inTurn [[1], [1], [0]]) = none := by decide
example : (coin .hit .consistent).play [0] [[0], [1]] [] (inTurn [[1], [1], [0]]) = none := by
  decide

def allowedAfter (restriction : Restriction) (secret : Code) (asked guesses : List Code) :=
  guesses.filter (Game.allows ⟨.hit, .places, [], fun _ => 1, guesses, restriction⟩ secret [] asked)

-- After 012 against 031, hard mode wants 0 in its place and a 1 anywhere. It lets a guess repeat
-- the yellow 1 where it was, and the black 2. A consistent guess may do neither.
example : allowedAfter .hard [0, 3, 1] [[0, 1, 2]]
    [[0, 1, 2], [0, 2, 1], [0, 0, 1], [1, 0, 2], [0, 2, 2]] =
    [[0, 1, 2], [0, 2, 1], [0, 0, 1]] := by decide
example : allowedAfter .consistent [0, 3, 1] [[0, 1, 2]]
    [[0, 1, 2], [0, 2, 1], [0, 0, 1], [1, 0, 2], [0, 2, 2]] = [[0, 0, 1]] := by decide
-- Two marked copies must both be used, but a black copy need not be.
example : allowedAfter .hard [1, 2, 1] [[1, 1, 0]] [[1, 0, 0], [1, 0, 1]] = [[1, 0, 1]] := by decide
example : allowedAfter .hard [1, 2, 2] [[1, 1, 0]] [[1, 0, 0], [0, 1, 1]] = [[1, 0, 0]] := by decide
-- Every earlier guess counts, not just the last.
example : allowedAfter .hard [0, 1] [[2, 1], [0, 2]] [[0, 2], [2, 1], [0, 1]] = [[0, 1]] := by
  decide
example : allowedAfter .consistent [0, 1] [[2, 2], [3, 3]] [[2, 0], [3, 0], [0, 0]] = [[0, 0]] := by
  decide

/-- Under `hit`, every secret takes a guess. -/
theorem positive {game : Game} {secret left asked policy d} (hit : game.goal = .hit)
    (h : game.play secret left asked policy = some d) : 1 ≤ d := by
  refine Nat.pos_of_ne_zero fun zero => ?_
  cases policy with
  | stop => simp [Game.play, hit] at h
  | ask => simp only [Game.play, zero] at h; split at h; simp at h; split at h <;> simp at h

/-- Only the secret that is guessed first takes just one. -/
theorem coin_depths {cap depth} (h : (coin .hit).Reaches [] cap depth) :
    1 ≤ depth [0] ∧ 1 ≤ depth [1] ∧ (2 ≤ depth [0] ∨ 2 ≤ depth [1]) := by
  obtain ⟨policy, _, each⟩ := h
  have zero := (each [0] (by decide)).1
  have one := (each [1] (by decide)).1
  refine ⟨positive rfl zero, positive rfl one, ?_⟩
  match policy with
  | .stop => cases zero
  | .ask guess next =>
    have later {secret d} (other : guess ≠ secret)
        (h : (coin .hit).play secret (coin .hit).secrets [] (.ask guess next) = some d) :
          2 ≤ d := by
      simp only [Game.play, other, and_false, if_false, Option.ite_none_left_eq_some] at h
      obtain ⟨_, rest, rfl⟩ := Option.map_eq_some_iff.1 h.2
      exact Nat.succ_le_succ (positive rfl rest)
    by_cases h : guess = [0]
    · exact .inr (later (by simp [h]) one)
    · exact .inl (later h zero)

theorem coin_reaches : (coin .hit).Reaches [] none fun code => if code = [1] then 1 else 2 :=
  ⟨inTurn [[1], [0]], trivial, by decide⟩

example : (coin .hit).Holds [] none (.optimalWorst 2 5) :=
  ⟨⟨_, coin_reaches, by decide⟩, fun depth h => by
    have := coin_depths h
    simp [Game.worst, Game.total, coin]; omega⟩

example : (coin .hit).Holds [] (some 1) .noPolicy := fun depth h => by
  have := coin_depths h
  obtain ⟨_, _, each⟩ := h
  have := (each [0] (by decide)).2 1 rfl
  have := (each [1] (by decide)).2 1 rfl
  omega

-- Figures that are too high or too low do not hold.
example : ¬(coin .hit).Holds [] none (.optimalWorst 2 7) := fun h =>
  absurd (h.2 _ coin_reaches) (by decide)

example : ¬(coin .hit).Holds [] none (.optimalAverage 2 4) := fun ⟨⟨depth, h, _, total⟩, _⟩ => by
  have := coin_depths h
  simp [Game.total, coin] at total; omega

/-! A game whose value each restriction changes. Its secrets are 01, 02 and 03, and it opens with
00, which only tells that the first symbol is 0. The guess 12 would then tell all three apart, but
both restrictions bar it. -/

def lookAlikes (restriction : Restriction) : Game where
  restriction
  goal := .identify
  rule := .places
  secrets := [[0, 1], [0, 2], [0, 3]]
  weight _ := 1
  guesses := [[0, 0], [0, 1], [0, 2], [0, 3], [1, 2]]

example : (lookAlikes .free).Reaches [[0, 0]] (some 2) fun _ => 2 :=
  ⟨inTurn [[0, 0], [1, 2]], ⟨_, rfl, fun _ _ => trivial⟩, by decide⟩

/-- Under `identify`, the last guess is allowed and leaves the secret alone. -/
theorem last_guess {game : Game} {secret left asked policy d} (identify : game.goal = .identify)
    (h : game.play secret left asked policy = some d) (last : d ≤ 1) (many : left ≠ [secret]) :
    ∃ guess next, policy = .ask guess next ∧ game.allows secret left asked guess ∧
      left.filter (game.rule.reply guess · = game.rule.reply guess secret) = [secret] := by
  match policy with
  | .stop => simp [Game.play, many] at h
  | .ask guess next =>
    refine ⟨guess, next, rfl, ?_⟩
    simp only [Game.play, identify, reduceCtorEq, false_and, if_false,
      Option.ite_none_left_eq_some, Option.map_eq_some_iff] at h
    obtain ⟨allowed, rest, play, rfl⟩ := h
    obtain rfl : rest = 0 := by omega
    refine ⟨by simpa using allowed, ?_⟩
    cases e : next (game.rule.reply guess secret) <;> simp [e, Game.play, identify] at play
    exact play

example {restriction} (barred : restriction = .hard ∨ restriction = .consistent) :
    (lookAlikes restriction).Holds [[0, 0]] none (.leastWorst 3) := by
  let game := lookAlikes restriction
  let policy := Policy.ask [0, 0] fun _ => .ask [0, 1] fun reply =>
    if reply = .places [.green, .green] then .stop else inTurn [[0, 2]]
  refine ⟨⟨fun code => if code = [0, 1] then 2 else 3,
    ⟨policy, ⟨_, rfl, fun _ _ => trivial⟩, ?_⟩, rfl⟩, ?_⟩
  · obtain rfl | rfl := barred <;> decide
  rintro depth ⟨_, ⟨next, rfl, _⟩, each⟩
  refine Nat.le_of_not_lt fun quick => ?_
  let rest := next (.places [.green, .black])
  have second secret (member : secret ∈ game.secrets) :
      ∃ d ≤ 1, game.play secret game.secrets [[0, 0]] rest = some d := by
    have play : (game.play secret game.secrets [[0, 0]] rest).map (· + 1) =
        some (depth secret) := by
      rw [← (each secret member).1]
      simp only [game, lookAlikes, List.mem_cons, List.not_mem_nil, or_false] at member
      obtain rfl | rfl := barred <;> obtain rfl | rfl | rfl := member <;> rfl
    obtain ⟨d, play, _⟩ := Option.map_eq_some_iff.1 play
    exact ⟨d, by simp [game, Game.worst, lookAlikes] at quick member; grind, play⟩
  have second secret member := (second secret member).imp fun _ h =>
    last_guess rfl h.2 h.1 (by simp [game, lookAlikes])
  have none : ∀ guess ∈ game.guesses, ¬∀ secret ∈ game.secrets,
      game.allows secret game.secrets [[0, 0]] guess ∧
        game.secrets.filter (game.rule.reply guess · = game.rule.reply guess secret) =
          [secret] := by
    obtain rfl | rfl := barred <;> decide
  obtain ⟨_, guess, _, asks, allowed, _⟩ := second [0, 1] (.head _)
  refine none guess (by simp only [Game.allows] at allowed; grind) fun secret member => ?_
  obtain ⟨_, _, _, same, tells⟩ := second secret member
  cases asks.symm.trans same
  exact tells
