/-! The rules of the game, and what each statement claims. To believe a result, read this file.

`∀` is "for all", `∃` "there is", `∧` "and", `→` "implies" and `∈` "is in". `x :: rest` is a list
that starts with `x`. `reply guess secret` applies `reply` to `guess` and `secret`. -/

/-- A code is a list of symbols, each given by its place in the alphabet. -/
abbrev Code := List Nat

inductive Goal | identify | hit deriving DecidableEq
inductive Rule | counts | hits | places deriving DecidableEq
inductive Restriction | free | possible | consistent | hard deriving DecidableEq
inductive Mark | green | yellow | black deriving DecidableEq
inductive Reply | counts (hits blows : Nat) | hits (hits : Nat) | places (marks : List Mark)
  deriving DecidableEq

structure Game where
  goal : Goal
  rule : Rule
  secrets : List Code
  weight : Code → Nat
  guesses : List Code
  restriction : Restriction

/-- The places where the two codes agree. -/
def hitCount (guess secret : Code) : Nat := (guess.zip secret).countP fun (g, s) => g = s

/-- Hits and blows together: each symbol of the guess crosses off one copy in the secret. -/
def crossedOff (guess secret : Code) : Nat := secret.length - (guess.foldl List.erase secret).length

/-- From left to right, a symbol that is no hit is yellow while the secret has a spare copy. -/
def marks : (pairs : List (Nat × Nat)) → (spare : List Nat) → List Mark
  | [], _ => []
  | (g, s) :: rest, spare =>
    if g = s then .green :: marks rest spare
    else if g ∈ spare then .yellow :: marks rest (spare.erase g)
    else .black :: marks rest spare

def Rule.reply (rule : Rule) (guess secret : Code) : Reply :=
  match rule with
  | .counts => .counts (hitCount guess secret) (crossedOff guess secret - hitCount guess secret)
  | .hits => .hits (hitCount guess secret)
  | .places =>
    let pairs := guess.zip secret
    .places (marks pairs ((pairs.filter fun (g, s) => g ≠ s).map fun (_, s) => s))

/-- Whether `guess` may follow the guesses `asked`, when the secrets `left` fit their replies. -/
def Game.allows (game : Game) (secret : Code) (left asked : List Code) (guess : Code) : Bool :=
  guess ∈ game.guesses && match game.restriction with
  | .free => true
  | .possible => guess ∈ left
  -- If it were the secret, each old guess would have got the reply that it did.
  | .consistent => asked.all fun old => game.rule.reply old guess = game.rule.reply old secret
  -- At each place, `o`, `s` and `g` are the symbols of the old guess, the secret and this guess.
  -- A hit stays in its place, and `o` is used as often as the reply marked it green or yellow.
  | .hard => asked.all fun old =>
    (old.zip (secret.zip guess)).all fun (o, s, g) =>
      (o = s → g = s) ∧ min (old.count o) (secret.count o) ≤ guess.count o

/-- A policy is a tree: it stops, or it asks a guess and goes on by the reply. -/
inductive Policy | stop | ask (guess : Code) (next : Reply → Policy)

/-- Plays one secret, and counts the guesses. It is `none` if the policy breaks a rule, or stops
before the secret is finished. -/
def Game.play (game : Game) (secret : Code) (left asked : List Code) : Policy → Option Nat
  | .stop => if game.goal = .identify ∧ left = [secret] then some 0 else none
  | .ask guess next =>
    if !game.allows secret left asked guess then none
    else if game.goal = .hit ∧ guess = secret then some 1
    else
      let reply := game.rule.reply guess secret
      let left := left.filter fun other => game.rule.reply guess other = reply
      (game.play secret left (guess :: asked) (next reply)).map (· + 1)

/-- The policy asks these guesses first. All but the first are dropped once one secret is left. -/
def Game.Begins (game : Game) (left : List Code) : (forced : List Code) → Policy → Prop
  | [], _ => True
  | first :: rest, policy => ∃ next, policy = .ask first next ∧ ∀ reply,
    let left := left.filter fun other => game.rule.reply first other = reply
    left.length ≥ 2 → game.Begins left rest (next reply)

/-- Some policy begins with the forced guesses and finishes each secret in `depth secret` guesses,
which is never more than the cap, if there is one. -/
def Game.Reaches (game : Game) (forced : List Code) (cap : Option Nat)
    (depth : Code → Nat) : Prop :=
  ∃ policy, game.Begins game.secrets forced policy ∧ ∀ secret ∈ game.secrets,
    game.play secret game.secrets [] policy = some (depth secret) ∧ ∀ c ∈ cap, depth secret ≤ c

def Game.worst (game : Game) (depth : Code → Nat) : Nat := (game.secrets.map depth).foldr max 0

def Game.total (game : Game) (depth : Code → Nat) : Nat :=
  (game.secrets.map fun secret => game.weight secret * depth secret).sum

def Game.found (game : Game) (within : Nat) (depth : Code → Nat) : Nat :=
  ((game.secrets.filter fun secret => depth secret ≤ within).map game.weight).sum

inductive Claim
  | optimalWorst (worst total : Nat) | optimalAverage (worst total : Nat) | leastWorst (worst : Nat)
  | leastTotal (total : Nat) | mostWithin (within found : Nat) | noPolicy

/-- Some policy has the figures, and none has better. -/
def Game.Holds (game : Game) (forced : List Code) (cap : Option Nat) (claim : Claim) : Prop :=
  let one (has : (Code → Nat) → Prop) := ∃ depth, game.Reaches forced cap depth ∧ has depth
  let each (has : (Code → Nat) → Prop) := ∀ depth, game.Reaches forced cap depth → has depth
  match claim with
  | .optimalWorst w t => one (fun d => game.worst d = w ∧ game.total d = t) ∧
    each fun d => game.worst d ≥ w ∧ (game.worst d = w → game.total d ≥ t)
  | .optimalAverage w t => one (fun d => game.worst d = w ∧ game.total d = t) ∧
    each fun d => game.total d ≥ t ∧ (game.total d = t → game.worst d ≥ w)
  | .leastWorst w => one (fun d => game.worst d = w) ∧ each fun d => game.worst d ≥ w
  | .leastTotal t => one (fun d => game.total d = t) ∧ each fun d => game.total d ≥ t
  | .mostWithin n f => one (fun d => game.found n d = f) ∧ each fun d => game.found n d ≤ f
  | .noPolicy => each fun _ => False

/-- A row of the table of openings. -/
structure Row where
  guess : Code
  (worst total minTotal : Nat)

def Game.HasRow (game : Game) (row : Row) : Prop :=
  game.Holds [row.guess] none (.optimalWorst row.worst row.total) ∧
  game.Holds [row.guess] none (.leastTotal row.minTotal)

inductive Statement
  | policy (forced : List Code) (cap : Option Nat) (claim : Claim)
  | openings (all : Bool)

/-- What a conclusion says, together with the rows that the checker gives. -/
def Game.Satisfies (game : Game) (rows : List Row) : Statement → Prop
  | .policy forced cap claim => game.Holds forced cap claim
  | .openings all => (∀ row ∈ rows, game.HasRow row) ∧
    (all → ∀ guess ∈ game.guesses, ∃ row ∈ rows, row.guess = guess)
