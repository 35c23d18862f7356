import Verified.Steps
/-! The command: it reads a certificate, calls `check`, and says what was proved. -/

def usage := "Usage: hitblow-verified [--table] FILE
Check a certificate with the checker that is proved. FILE may be - for standard input.

  --table   Print the proven openings of an analysis as CSV

Exit status: 0 if proved, 1 if a step does not follow, 2 if the file cannot be read or is not covered."

def describeGame (game : Game) : List String := [
  s!"goal: {match game.goal with | .identify => "identify" | .hit => "hit"}",
  s!"replies: {match game.rule with | .counts => "counts" | .hits => "hits" | .places => "places"}",
  s!"secrets: {game.secrets.length}, of weight {(game.secrets.map game.weight).sum} in all",
  s!"guesses: {game.guesses.length}" ++ match game.restriction with
    | .free => ""
    | .possible => ", each among the secrets that are still possible"
    | .consistent => ", each consistent with the replies so far"
    | .hard => ", in hard mode"]

def describeStatement (alphabet : Alphabet) (rows : List Row) : Statement → List String
  | .openings all => [
    s!"statement: worst, total and min_total of {if all then "every opening" else "some openings"}",
    s!"proved: {rows.length} openings"]
  | .policy forced cap claim =>
    let (name, figures) := match claim with
      | .optimalWorst w t => ("optimal-worst", s!"worst {w}, total {t}")
      | .optimalAverage w t => ("optimal-average", s!"worst {w}, total {t}")
      | .leastWorst w => ("least-worst", s!"worst {w}")
      | .leastTotal t => ("the least total", s!"total {t}")
      | .mostWithin n f => ("most-within", s!"found {f} within {n}")
      | .noPolicy => ("no policy", s!"no policy within {cap.getD 0}")
    let guesses := forced.mapIdx fun i guess =>
      (if i == 0 then ", opening with " else ", then ") ++ alphabet.write guess
    [s!"statement: {name}{String.join guesses}{cap.elim "" (s!", within {·}")}", s!"proved: {figures}"]

def table (alphabet : Alphabet) (rows : List Row) : List String :=
  let order (row : Row) := row.worst :: row.total :: row.guess
  "\"guess\",\"worst\",\"total\",\"min_total\"" :: (rows.mergeSort (order · ≤ order ·)).map fun row =>
    let guess := alphabet.write row.guess
    -- As in hitblow's tables, an apostrophe keeps a spreadsheet from seeing a formula.
    let formula := (guess.toList.find? (· != '\'')).any "=+-@".toList.contains
    s!"\"{if formula then "'" else ""}{guess.replace "\"" "\"\""}\",{row.worst},{row.total},{row.minTotal}"

/-- The lines of the table and of the description; or an exit status, a line and a cause. -/
def run (text : String) (wantsTable : Bool) : Except (UInt32 × Nat × String) (List String × List String) := do
  let (certificate, _) ← (readCertificate (splitLines text)).mapError (2, ·)
  let { alphabet, game, rest, .. } := certificate
  let last :: more := rest.dropWhile (·.words.head? != some "therefore")
    | throw (1, 0, "the file ends before its conclusion")
  if let line :: _ := more then throw (2, line.number, "nothing may follow the conclusion")
  let statement ← (readStatement alphabet [] last.words.tail).mapError (2, last.number, ·)
  if wantsTable && !(statement matches .openings _) then
    throw (2, 0, "--table needs the certificate of an analysis")
  if game.restriction matches .consistent | .hard then
    throw (2, 0, "this checker does not cover 'restriction'")
  if game.secrets.length * game.guesses.length > 2 ^ 28 then
    throw (2, 0, "this checker does not cover more than 2^28 pairs of a secret and a guess")
  match check game statement (readSteps · certificate rest) with
  | .ok rows => return (table alphabet rows, describeGame game ++ describeStatement alphabet rows statement)
  | .error (line, fault) =>
    let line := line.getD last.number
    throw <| match fault with
      | .doesNotFollow why => (1, line, why)
      | .notShown guess => (1, line, s!"the bound is not shown for the guess {alphabet.write guess}")
      | .unreadable why => (2, line, why)

def main (arguments : List String) : IO UInt32 := do
  if arguments == ["--help"] then IO.println usage; return 0
  let (options, [file]) := arguments.partition (·.startsWith "--") | IO.eprintln usage; return 2
  if options != [] && options != ["--table"] then IO.eprintln usage; return 2
  let wantsTable := options != []
  let fail (status line) (why : String) : IO UInt32 := do
    IO.eprintln s!"hitblow-verified: {file}: {if line == 0 then "" else s!"line {line}: "}{why}"
    return status
  let read := if file == "-" then do (← IO.getStdin).readToEnd else IO.FS.readFile file
  match (← read.toBaseIO).map (run · wantsTable) with
  | .error error => fail 2 0 (toString error)
  | .ok (.error (status, line, why)) => fail status line why
  | .ok (.ok (table, description)) =>
    if wantsTable then table.forM IO.println; description.forM IO.eprintln
    else description.forM IO.println
    return 0
