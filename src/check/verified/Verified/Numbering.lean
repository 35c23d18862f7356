import Std.Data.HashMap
import Verified.Meaning
/-! Builds the table of replies. How things are numbered needs no proof, since the result is tested
for all that a `Model` demands. -/

def Mark.number : Mark → Nat | .green => 0 | .yellow => 1 | .black => 2

/-- A small number, which is 0 for a hit. -/
def Reply.number (length : Nat) : Reply → Nat
  | .counts right blows => (length - right) * (length - right + 1) / 2 + blows
  | .hits right => length - right
  | .places marks => marks.foldl (3 * · + ·.number) 0

/-- All that there could be. -/
def Rule.replies (length : Nat) : Rule → List Reply
  | .counts => (List.range (length + 1)).flatMap fun misses =>
    (List.range (misses + 1)).map (.counts (length - misses))
  | .hits => (List.range (length + 1)).map fun misses => .hits (length - misses)
  | .places => (length.repeat (·.flatMap fun marks => [.green, .yellow, .black].map (marks ++ [·]))
    [[]]).map .places

/-- The replies by their numbers in the table, and those numbers by `Reply.number`. Number 0 is kept
for a hit that finishes a secret. Long codes could have far more marks than a game gives, so there
only those that it gives are numbered. -/
def Game.numberReplies (game : Game) (length : Nat) : Array Reply × Array Nat :=
  let start := (#[game.rule.reply (.replicate length 0) (.replicate length 0)],
    Array.replicate (if game.rule = .places then 3 ^ length else (length + 1) ^ 2) 0)
  let add (known : Array Reply × Array Nat) (reply : Reply) :=
    let (replies, numbers) := known
    let n := reply.number length
    if numbers[n]? = some 0 ∧ ¬(game.goal = .hit ∧ n = 0) then
      (replies.push reply, numbers.setIfInBounds n replies.size)
    else (replies, numbers)
  if game.rule = .places ∧ length > 5 then
    game.secrets.foldl (init := start) fun known secret =>
      (game.guesses.map (game.rule.reply · secret)).foldl add known
  else (game.rule.replies length).foldl add start

def numbers (codes : Array Code) : Std.HashMap Code Nat := .ofList codes.toList.zipIdx

/-- The entry of the table, or a number that is too large if the numbering is at fault. -/
@[inline] def entry (rule : Rule) (mustHit : Bool) (number : Reply → Nat) (replies : Array Reply)
    (guess secret : Code) : Nat :=
  let reply := rule.reply guess secret
  let n := number reply
  if replies[n]? = some reply ∧ (n = 0 ↔ mustHit ∧ guess = secret) then n else replies.size

theorem entry_spec {rule mustHit number replies guess secret n}
    (h : entry rule mustHit number replies guess secret = n) (small : n < replies.size) :
    n = number (rule.reply guess secret) ∧ replies[n]? = some (rule.reply guess secret) ∧
      (n = 0 ↔ mustHit ∧ guess = secret) := by
  simp only [entry] at h
  split at h
  next ok => exact h ▸ ⟨rfl, ok⟩
  next => omega

theorem entry_le {rule mustHit number replies guess secret} :
    entry rule mustHit number replies guess secret ≤ replies.size := by
  simp only [entry]; grind

theorem toList_eq_range (codes : Array Code) :
    codes.toList = (List.range codes.size).map (codes.getD · []) :=
  List.ext_getElem (by simp) fun i h _ => by simp at h; simp [h]

def Game.model (game : Game) (spare : Option Nat) : Option (Model game) :=
  let secrets := game.secrets.toArray
  let guesses := game.guesses.toArray
  let secretNumbers := numbers secrets
  let guessNumbers := numbers guesses
  let hitters := secrets.map (guessNumbers.getD · guesses.size)
  let length := (secrets.getD 0 []).length
  let mustHit : Bool := game.goal = .hit
  let numbered := game.numberReplies length
  let replies := numbered.1
  let number (reply : Reply) := numbered.2.getD (reply.number length) 0
  let A : Arena := {
    mustHit, spare, onlyPossible := game.restriction = .possible, guesses := guesses.size
    replies := replies.size - 1, weights := secrets.map game.weight
    table := secrets.map fun secret =>
      pack (guesses.map (entry game.rule mustHit number replies · secret))
    code := (guesses.getD · [])
    hitter := (hitters.getD · 0)
    clues := fun g key => game.clues (guesses.getD g []) (replies.getD key (.hits 0)) }
  if table : replies.size < 65536 ∧
    A.table.all fun row => guesses.size.all fun g _ => row.get g < replies.size then
  if sorted : ∀ s < secrets.size, A.weight (s + 1) ≤ A.weight s then
  if secret_ok : ∀ s < secrets.size, secretNumbers.getD (secrets.getD s []) secrets.size = s ∧
    (secrets.getD s []).length = length then
  if guess_ok : ∀ g < guesses.size, guessNumbers.getD (guesses.getD g []) guesses.size = g ∧
    (guesses.getD g []).length = length then
  if restriction : (game.restriction = .possible → guesses = secrets) ∧
    (game.restriction = .hard → game.rule = .places) then
    have size : A.table.size = secrets.size := Array.size_map ..
    have packed (g s) (hs : s < secrets.size) : A.key g s =
        (guesses.map (entry game.rule mustHit number replies · secrets[s])).getD g 0 := by
      simp only [Arena.key, size, hs, dite_true]
      simp only [A, Array.getElem_map]
      exact get_pack (Array.forall_mem_map.2 fun _ _ => Nat.lt_of_le_of_lt entry_le table.1)
    have small : ∀ g < guesses.size, ∀ s < secrets.size, A.key g s < replies.size ∧
        entry game.rule mustHit number replies (guesses.getD g []) (secrets.getD s []) =
          A.key g s := by
      intro g hg s hs
      have := Array.all_eq_true.1 table.2 s (size ▸ hs)
      simp only [Nat.all_eq_finRange_all, List.all_eq_true, decide_eq_true_eq] at this
      exact ⟨by simpa only [Arena.key, size, hs, dite_true] using this ⟨g, hg⟩ (by simp),
        by simp [packed g s hs, hg, hs]⟩
    have spec := fun g hg s (hs : s < A.table.size) =>
      entry_spec (small g hg s (size ▸ hs)).2 (small g hg s (size ▸ hs)).1
    some {
      A, length, replyNumber := number, secret := (secrets.getD · []), guess := (guesses.getD · [])
      secretNumber := (secretNumbers.getD · secrets.size)
      guessNumber := (guessNumbers.getD · guesses.size)
      valid := {
        key_le := fun g s => by
          by_cases h : g < guesses.size ∧ s < secrets.size
          · exact Nat.le_sub_one_of_lt (small g h.1 s h.2).1
          · have : A.key g s = 0 := by
              by_cases hs : s < secrets.size
              · simp [packed g s hs, show guesses.size ≤ g by omega]
              · simp only [Arena.key, size, hs, dite_false]
            omega
        heaviest_first := fun s t lt => by
          have next : ∀ s, A.weight (s + 1) ≤ A.weight s := fun s =>
            if h : s < secrets.size then sorted s h
            else by simp [A, Arena.weight, show secrets.size ≤ s + 1 by omega]
          induction lt with
          | refl => exact next s
          | step _ ih => exact Nat.le_trans (next _) ih
        hit := fun g hg s hs zero =>
          have h := (spec g hg s hs).2.2.1 zero
          ⟨h.1, fun t ht zero => by
            rw [← (secret_ok s (size ▸ hs)).1, ← h.2, ((spec g hg t ht).2.2.1 zero).2,
              (secret_ok t (size ▸ ht)).1]⟩ }
      secrets_eq := size ▸ toList_eq_range secrets
      guesses_eq := toList_eq_range guesses
      secret_ok := fun s hs =>
        have hs : s < secrets.size := size ▸ hs
        ⟨(secret_ok s hs).1, (secret_ok s hs).2, by simp [A, Arena.weight, hs]⟩
      guess_ok
      goal_eq := decide_eq_true_iff
      possible_eq := decide_eq_true_iff
      marked := restriction.2
      code_eq := rfl
      clues_eq := fun g hg s hs => congrArg (game.clues _) (by simp [(spec g hg s hs).2.1])
      possible := fun h =>
        have e := restriction.1 (of_decide_eq_true h)
        ⟨size ▸ congrArg Array.size e, fun _ _ => by rw [e]⟩
      key_eq := fun g hg s hs => (spec g hg s hs).1
      key_zero := fun g hg s hs => (spec g hg s hs).2.2
      key_alike := fun g hg s hs t ht e =>
        Option.some.inj ((spec g hg s hs).2.1.symm.trans (e ▸ (spec g hg t ht).2.1)) }
  else none else none else none else none else none
