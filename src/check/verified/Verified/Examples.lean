import Verified.Rules
/-! Guards against rules that say too little or too much. These use no checker. -/

section Scoring
open Mark

example : Rule.counts.reply [0, 0, 1, 2] [0, 1, 0, 3] = .counts 1 2 := by decide
example : Rule.hits.reply [0, 0, 1, 2] [0, 1, 0, 3] = .hits 1 := by decide
example : Rule.places.reply [0, 0, 1, 2] [0, 1, 0, 3] = .places [green, yellow, yellow, black] := by decide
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
example : (coin .hit .consistent).play [0] [[0], [1]] [] (inTurn [[1], [1], [0]]) = none := by decide

-- After 012 against 031, hard mode wants 0 in its place and a 1 anywhere.
example : [[0, 1, 2], [0, 2, 1], [1, 0, 2], [0, 2, 2]].map (fun guess =>
    Game.allows ⟨.hit, .places, [], fun _ => 1, [guess], .hard⟩ [0, 3, 1] [] [[0, 1, 2]] guess) =
    [true, true, false, false] := by decide

/-- Under `hit`, every secret takes a guess, and only the one that is guessed first takes just one. -/
theorem coin_depths {cap depth} (h : (coin .hit).Reaches [] cap depth) :
    1 ≤ depth [0] ∧ 1 ≤ depth [1] ∧ (2 ≤ depth [0] ∨ 2 ≤ depth [1]) := by
  have positive {secret left asked policy d} (h : (coin .hit).play secret left asked policy = some d) :
      1 ≤ d := by
    refine Nat.pos_of_ne_zero fun zero => ?_
    cases policy with
    | stop => simp [Game.play, coin] at h
    | ask => simp only [Game.play, zero] at h; split at h; simp at h; split at h <;> simp at h
  obtain ⟨policy, _, each⟩ := h
  have zero := (each [0] (by decide)).1
  have one := (each [1] (by decide)).1
  refine ⟨positive zero, positive one, ?_⟩
  match policy with
  | .stop => cases zero
  | .ask guess next =>
    have later {secret d} (other : guess ≠ secret)
        (h : (coin .hit).play secret (coin .hit).secrets [] (.ask guess next) = some d) : 2 ≤ d := by
      simp only [Game.play, other, and_false, if_false, Option.ite_none_left_eq_some] at h
      obtain ⟨_, rest, rfl⟩ := Option.map_eq_some_iff.1 h.2
      exact Nat.succ_le_succ (positive rest)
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
