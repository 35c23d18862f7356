# Bash completion for hitblow. Commands, options and choices come from --help, so they stay current.

# Arguments: the option, and its command's help.
_hitblow_values() {
    case $1 in
    --game) echo birthday dates bulls-cows mastermind ;;
    --goal) echo identify hit ;;
    --guesses) echo distinct all secrets possible ;;
    --replies) echo counts hits places ;;
    --date-order) echo mdy dmy ymd ;;
    --protocol) echo yukicoder codeforces ;;
    --strategy) sed -n '/^Strategies:/,/^$/s/^  \([a-z-]\+\) .*/\1/p' <<<"$2" ;;
    *) sed -n "/^ *$1=[a-z]*|/{s/^[^=]*=\([a-z|]*\).*/\1/; y/|/ /; p}" <<<"$2" ;;
    esac
}

# Where nothing matches, Bash falls back on file names.
_hitblow() {
    local program=${1/#\~/$HOME} typed=$2 previous=$3 words=
    # Bash splits --game=dates into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
        words=
    elif ((COMP_CWORD == 1)); then
        words="$("$program" --help | sed -n '/Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
               --help --version"
    elif [[ $typed == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-.,\|   \) \(--[a-z-]\+\).*/\2/p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(_hitblow_values "$previous" "$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _hitblow hitblow
