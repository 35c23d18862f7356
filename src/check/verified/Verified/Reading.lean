import Std.Data.HashMap
import Verified.Rules
/-! Reads the game and the conclusion from a certificate's lines. This is trusted: the theorem is
about what comes out of it. -/

structure Line where
  number : Nat
  words : List String
  deriving Inhabited

def splitLines (text : String) : Except (Nat × String) (List Line) :=
  let text := if text.startsWith "\uFEFF" then (text.drop 1).toString else text
  let isSpace c := c == ' ' || c == '\t' || c == '\r'
  ((text.splitOn "\n").zipIdx 1).filterMapM fun (line, number) => do
    if line.any fun c => c < ' ' && !isSpace c then throw (number, "this is not text")
    let words := (line.split isSpace).toStringList.filter (· != "")
    return if words.isEmpty then none else some ⟨number, words⟩

def readNumber (what : String) (least most : Nat) (word : String) : Except String Nat :=
  let number := word.toList.foldl (fun n c => 10 * n + (c.toNat - '0'.toNat)) 0
  if word.toList.all Char.isDigit && least ≤ number && number ≤ most then .ok number
  else .error s!"{what} must be a number from {least} to {most}, not '{word}'"

abbrev Alphabet := Array (List Char)

/-- Each symbol is the longest name that fits, and a hyphen may follow it. -/
def Alphabet.read (alphabet : Alphabet) (word : String) : Except String Code := do
  let mut rest := word.toList
  let mut code := #[]
  while !rest.isEmpty do
    let mut (symbol, longest) := (0, 0)
    for h : i in [:alphabet.size] do
      if alphabet[i].isPrefixOf rest && alphabet[i].length > longest then
        (symbol, longest) := (i, alphabet[i].length)
    if longest == 0 then throw s!"'{word}' is not written in the alphabet"
    code := code.push symbol
    rest := rest.drop longest
    if rest.head? == some '-' && !alphabet.contains ['-'] then rest := rest.tail
  return code.toList

structure Certificate where
  format : Nat
  alphabet : Alphabet
  game : Game
  /-- The steps and the conclusion. -/
  rest : List Line

/-- It holds the lines that are left, and fails with the number of a line. -/
abbrev Reader := StateT (List Line) (Except (Nat × String))

/-- Reads the next line if it starts with `name`. -/
def line? {α} (name : String) (read : List String → Except String α) : Reader (Option α) := do
  let ⟨number, first :: words⟩ :: rest ← get | return none
  if first != name then return none
  set rest
  return some (← (read words).mapError (number, ·))

def refuse {α} (why : String) : Reader α := do throw (((← get).head?.map (·.number)).getD 0, why)

def oneOf {α} (name : String) (choices : List (String × α)) (words : List String) :
    Except String α :=
  (choices.lookup (" ".intercalate words)).elim
    (.error s!"'{name}' must be followed by one of {choices.map (·.1)}") .ok

def choice? {α} (name : String) (choices : List (String × α)) := line? name (oneOf name choices)

def readEntry (alphabet : Alphabet) : (name : String) → List String → Except String (Code × Nat)
  | _, [code] => return (← alphabet.read code, 1)
  | "secret", [code, weight] =>
    return (← alphabet.read code, ← readNumber "a weight" 0 (2 ^ 48) weight)
  | name, _ => throw s!"this is no {name} line"

/-- The lines of one name, of which there must be some. -/
def readCodes (alphabet : Alphabet) (name : String) : Reader (List (Code × Nat)) := do
  let mut codes := #[]
  repeat
    let some entry ← line? name (readEntry alphabet name) | break
    codes := codes.push entry
  if codes.isEmpty then refuse s!"a {name} line must come here"
  return codes.toList

def readCertificate : Reader Certificate := do
  let some format ←
    choice? "hitblow" [("certificate 1", 1), ("certificate 2", 2), ("certificate 3", 3)]
    | refuse "this is not a hitblow certificate"
  let some goal ← choice? "goal" [("identify", Goal.identify), ("hit", .hit)]
    | refuse "the goal must come here"
  let some rule ← choice? "replies" [("counts", Rule.counts), ("hits", .hits), ("places", .places)]
    | refuse "the rule for replies must come here"
  let names ← line? "alphabet" fun names =>
    if names.Nodup then return names.map String.toList else throw "the alphabet has a name twice"
  let alphabet := (names.getD ("0123456789abcdefghijklmnopqrstuvwxyz".toList.map ([·]))).toArray
  let entries ← readCodes alphabet "secret"
  let weights := Std.HashMap.ofList entries
  if weights.size != entries.length then refuse "a secret is listed twice above"
  if (entries.map (·.2)).sum > 2 ^ 48 then refuse "the weights add up to more than 2^48"
  -- The checker takes the secrets heaviest first, and both lists otherwise lowest first.
  let secrets := (entries.mergeSort fun a b => a.2 > b.2 || a.2 == b.2 && a.1 ≤ b.1).map (·.1)
  let (guesses, restriction) ← match ← choice? "guesses" [("possible", Restriction.possible)] with
    | some restriction => pure (secrets, restriction)
    | none =>
      let guesses := (((← readCodes alphabet "guess").map (·.1)).mergeSort (· ≤ ·)).eraseReps
      pure (guesses,
        (← choice? "restriction" [("consistent", .consistent), ("hard", .hard)]).getD .free)
  if restriction = .hard && rule != .places then refuse "'restriction hard' needs 'replies places'"
  let length := (secrets.headD []).length
  if (secrets ++ guesses).any (·.length != length) then refuse "the codes above differ in length"
  if length > (if rule = .places then 10 else 16) then refuse "the codes above are too long"
  return ⟨format, alphabet,
    { goal, rule, secrets, weight := (weights.getD · 0), guesses, restriction }, ← get⟩

def readDepth := readNumber "a depth" 0 10000
def readTotal := readNumber "a total" 0 (2 ^ 62 - 1)

def readClaim : List String → Except String Claim
  | ["optimal-worst", "worst", w, "total", t] =>
    return .optimalWorst (← readDepth w) (← readTotal t)
  | ["optimal-average", "worst", w, "total", t] =>
    return .optimalAverage (← readDepth w) (← readTotal t)
  | ["least-worst", "worst", w] => return .leastWorst (← readDepth w)
  | ["most-within", n, "found", f] => return .mostWithin (← readDepth n) (← readTotal f)
  | ["no-policy"] => return .noPolicy
  | _ => throw "this is not a conclusion"

/-- The words after `therefore`. -/
def readStatement (alphabet : Alphabet) (forced : List Code := []) :
    List String → Except String Statement
  | "within" :: cap :: claim => do
    let cap ← if cap == "any" then pure none else some <$> readNumber "a cap" 1 10000 cap
    return .policy forced cap (← readClaim claim)
  | word :: guess :: rest => do
    if word == (if forced.isEmpty then "first" else "then") then
      readStatement alphabet (forced ++ [← alphabet.read guess]) rest
    else return .policy forced none (← readClaim (word :: guess :: rest))
  | words =>
    if forced.isEmpty && words == ["all-openings"] then return .openings true
    else if forced.isEmpty && words == ["some-openings"] then return .openings false
    else throw "this is not a conclusion"
