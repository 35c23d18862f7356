import Verified.Describing
import Verified.Steps
/-! The command: it reads a certificate, calls `check`, and says what was proved. -/

def usage := "Usage: hitblow-verified [--table | --list secrets|guesses] FILE
Check a certificate with the checker that is proved. FILE may be - for standard input.

  --table                  Print the proven openings of an analysis as CSV
  --list secrets|guesses   Print that list of the game, sorted, to compare with your own

Exit status: 0 if proved, 1 if a step does not follow, 2 if the file cannot be read."

inductive Extra | nothing | table | secrets | guesses deriving DecidableEq

/-- One file, and at most one option before or after it. -/
def readArguments (arguments : List String) : Option (Extra × String) := do
  let options : List (List String × Extra) := [([], .nothing), (["--table"], .table),
    (["--list", "secrets"], .secrets), (["--list=secrets"], .secrets),
    (["--list", "guesses"], .guesses), (["--list=guesses"], .guesses)]
  let around file rest := if file.startsWith "--" then none else (options.lookup rest).map (·, file)
  around (← arguments.head?) arguments.tail <|> around (← arguments.getLast?) arguments.dropLast

/-- An exit status, a line or 0, and a cause. -/
abbrev Refusal := UInt32 × Nat × String

/-- Its line, what it says, and the lines after it. -/
def readConclusion (certificate : Certificate) : Except Refusal (Nat × Statement × List Line) := do
  let last :: more := certificate.rest.dropWhile (·.words.head? != some "therefore")
    | throw (1, 0, "the file ends before its conclusion")
  let statement ← (readStatement certificate.alphabet [] last.words.tail).mapError
    (2, last.number, ·)
  if (statement matches .policy (_ :: _ :: _) ..) && certificate.game.restriction != .free then
    throw (2, last.number, "'then' needs a game that bars no guess")
  return (last.number, statement, more)

/-- The lines that the option asks for, and those of the description. -/
def run (text : String) (extra : Extra) : Except Refusal (List String × List String) := do
  let (certificate, _) ← (splitLines text >>= readCertificate).mapError (2, ·)
  let game := certificate.game
  let names := certificate.alphabet.names
  if game.secrets.length * game.guesses.length > 2 ^ 30 then
    throw (2, 0, "this checker does not cover more than 2^30 pairs of a secret and a guess")
  let refusal (otherwise : Nat) : Option Nat × Fault → Refusal
    | (line, .doesNotFollow why) => (1, line.getD otherwise, why)
    | (line, .unreadable why) => (2, line.getD otherwise, why)
    | (line, .notShown guess) =>
      (1, line.getD otherwise, s!"the bound is not shown for the guess {names.write guess}")
  let steps := readSteps certificate
  -- A fault in a step comes earlier in the file than one in the conclusion, so it is named first.
  let (line, statement, more) ← (readConclusion certificate).tryCatch fun fault => do
    discard ((follow game steps).mapError (refusal 0))
    throw fault
  if extra = .table && !(statement matches .openings _) then
    throw (2, 0, "--table needs the certificate of an analysis")
  let rows ← (check game statement steps).mapError (refusal line)
  if let line :: _ := more then throw (2, line.number, "nothing may follow the conclusion")
  let lines := match extra with
    | .nothing => []
    | .table => table names rows
    | .secrets => list names game.secrets (if game.weighted then game.weight else none)
    | .guesses => list names game.guesses none
  return (lines, describeGame names game ++ describeStatement names rows statement)

def main (arguments : List String) : IO UInt32 := do
  if arguments == ["--help"] then IO.println usage; return 0
  let some (extra, file) := readArguments arguments | IO.eprintln usage; return 2
  let fail (status line) (why : String) : IO UInt32 := do
    IO.eprintln s!"hitblow-verified: {file}: {if line == 0 then "" else s!"line {line}: "}{why}"
    return status
  try
    let text ← if file == "-" then (← IO.getStdin).readToEnd else IO.FS.readFile file
    match run text extra with
    | .error (status, line, why) => fail status line why
    | .ok (lines, description) =>
      lines.forM IO.println
      description.forM (if extra = .nothing then IO.println else IO.eprintln)
      (← IO.getStdout).flush
      return 0
  catch error => fail 2 0 (toString error)
