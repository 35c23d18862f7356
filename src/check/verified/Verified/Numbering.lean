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

/-- The inverse of `Reply.number`. -/
def Rule.replies (length : Nat) : Rule → List Reply
  | .counts => (List.range (length + 1)).flatMap fun misses =>
    (List.range (misses + 1)).map (.counts (length - misses))
  | .hits => (List.range (length + 1)).map fun misses => .hits (length - misses)
  | .places => (length.repeat (·.flatMap fun marks => [.green, .yellow, .black].map (marks ++ [·]))
    [[]]).map .places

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

theorem toList_eq_range (codes : Array Code) :
    codes.toList = (List.range codes.size).map (codes.getD · []) :=
  List.ext_getElem (by simp) fun i h _ => by simp at h; simp [h]

def Game.model (game : Game) (spare : Option Nat) : Option (Model game) :=
  let secrets := game.secrets.toArray
  let guesses := game.guesses.toArray
  let secretNumbers := numbers secrets
  let guessNumbers := numbers guesses
  let length := (secrets.getD 0 []).length
  let mustHit : Bool := game.goal = .hit
  let skipped := if mustHit then 0 else 1
  let replies := (List.replicate skipped (Reply.hits 0) ++ game.rule.replies length).toArray
  let number (reply : Reply) := reply.number length + skipped
  let A : Arena := {
    mustHit, spare, onlyPossible := game.restriction = .possible, guesses := guesses.size
    replies := replies.size - 1, weights := secrets.map game.weight
    table := secrets.map fun secret => guesses.map (entry game.rule mustHit number replies · secret) }
  if table : A.table.all (·.all (· < replies.size)) then
  if sorted : ∀ s < secrets.size, A.weight (s + 1) ≤ A.weight s then
  if secret_ok : ∀ s < secrets.size, secretNumbers.getD (secrets.getD s []) secrets.size = s ∧
    (secrets.getD s []).length = length then
  if guess_ok : ∀ g < guesses.size, guessNumbers.getD (guesses.getD g []) guesses.size = g ∧
    (guesses.getD g []).length = length then
  if restriction : game.restriction = .free ∨ game.restriction = .possible ∧ guesses = secrets then
    have size : A.table.size = secrets.size := Array.size_map ..
    have small : ∀ g < guesses.size, ∀ s < secrets.size, A.key g s < replies.size ∧
        entry game.rule mustHit number replies (guesses.getD g []) (secrets.getD s []) = A.key g s := by
      intro g hg s hs
      have := Array.all_eq_true.1 (Array.all_eq_true.1 table s (size ▸ hs)) g (by simpa [A])
      simpa [A, Arena.key, hg, hs] using this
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
          · have : A.key g s = 0 := by simp [A, Arena.key]; grind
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
      restriction_eq := by obtain h | ⟨h, _⟩ := restriction <;> simp [A, h]
      possible := fun h => by
        obtain e | ⟨_, e⟩ := restriction
        · simp [A, e] at h
        · exact ⟨size ▸ congrArg Array.size e, fun _ _ => by rw [e]⟩
      key_eq := fun g hg s hs => (spec g hg s hs).1
      key_zero := fun g hg s hs => (spec g hg s hs).2.2
      key_alike := fun g hg s hs t ht e =>
        Option.some.inj ((spec g hg s hs).2.1.symm.trans (e ▸ (spec g hg t ht).2.1)) }
  else none else none else none else none else none
