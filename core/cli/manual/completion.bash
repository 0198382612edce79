# shellcheck shell=bash
# Bash completion for papi and its utilities. It asks the command itself for its subcommands,
# options and names. The helpers share the local variables of _papi.

# Prints the first word of each row that is indented by two.
_papi_rows() {
    sed -n 's/^  \([^ ][^ ]*\).*/\1/p'
}

# Offers the words that continue the last item of a list with commas.
_papi_offer() {
    local item=${word##*,} candidate
    # Bash replaces only what follows the last colon or equals sign.
    local settled=${typed%"${typed##*["${COMP_WORDBREAKS//[^:=]/} "]}"}
    while read -r candidate; do
        [[ -n $candidate && $candidate == "$item"* ]] || continue
        candidate=${typed%"$item"}$candidate
        COMPREPLY+=("${candidate#"$settled"}")
    done <<<"${1// /$'\n'}"
}

_papi_offer_events() {
    local list=("$papi" list) item=${word##*,} names
    [[ " ${words[*]} " != *" --sim "* ]] || list=("$papi" sim -- "${list[@]}")
    # For an event's unit masks.
    [[ ${item#*::} != ?*:* ]] || list+=("${item%:*}")
    names=$("${list[@]}" 2>/dev/null | sed '/^Not available/q' | _papi_rows)
    # A name needs no PMU before it, but it does need its component.
    [[ $item == *::* ]] || names=$(awk -F :: '{ print /:::/ ? $0 : $NF }' <<<"$names")
    _papi_offer "$names"
}

# _papi_offer_values PLACEHOLDER [MEANING]
_papi_offer_values() {
    local choices='^([a-z0-9]+, )*[a-z0-9]+ or [a-z0-9]+'
    case $1 in
    EVENT* | WORD) _papi_offer_events ;;
    GROUP*) _papi_offer "$("$papi" groups 2>/dev/null | cut -d ' ' -f 1)" ;;
    COMMAND | PROGRAM) [[ $word == */* ]] || _papi_offer "$(compgen -c -- "$word")" ;;
    *\|*) _papi_offer "$(tr '|' '\n' <<<"$1" | grep -v '[A-Z]')" ;;
    FORMAT | NAME*) [[ ${2-} =~ $choices ]] && _papi_offer "$(tr -d , <<<"${BASH_REMATCH/ or/}")" ;;
    esac
    case $1 in
    FILE | PATH | OLD | NEW | COMMAND | PROGRAM | GROUP*) compopt -o default 2>/dev/null ;;
    esac
    return 0
}

# Fills placeholders and meanings from rows like "  -e, --event EVENT  what it does".
_papi_read_options() {
    local row term option
    while read -r row; do
        term=${row%%  *}
        read -r row <<<"${row#"$term"}"
        for option in ${term//,/ }; do
            [[ $option == -* ]] || continue
            placeholders[$option]=${term##* } meanings[$option]=$row
            [[ ${term##* } != -* ]] || placeholders[$option]=
        done
    done < <(grep -E '^ {2,6}-' <<<"$help")
}

_papi() {
    local line=${COMP_LINE:0:COMP_POINT} words typed=
    read -ra words <<<"$line"
    if [[ $line != *[[:space:]] ]]; then
        typed=${words[-1]}
        unset 'words[-1]'
    fi
    local papi=${words[0]/#\~\//$HOME/} word=$typed help
    COMPREPLY=()
    local -i first_argument=2
    if [[ ${papi##*/} == papi_* ]]; then
        help=$("$papi" --help 2>/dev/null) || return 0
        papi=${papi%"${papi##*/}"}papi first_argument=1
    elif ((${#words[@]} == 1)); then
        help=$("$papi" --help 2>/dev/null | sed -n '/^Commands:/,/^$/p')
        _papi_offer "$(_papi_rows <<<"$help") --help --version"
        return
    else
        help=$("$papi" "${words[1]}" --help 2>/dev/null) || return 0
    fi

    local -A placeholders=([--help]='') meanings=()
    _papi_read_options
    local operand option='' argument is_past_options=''
    # The first placeholder of the usage line that belongs to no option.
    operand=$(sed -nE '1{s/\[(-|OPTION)[^]]*\]//g; p}' <<<"$help" | grep -oE '[A-Z]{2,}' | sed -n 1p)
    for argument in "${words[@]:first_argument}"; do
        if [[ -n $option ]]; then
            option=
        elif [[ $argument == -* && -z $is_past_options ]]; then
            [[ $argument != -- ]] || is_past_options=yes
            [[ -z ${placeholders[$argument]-} ]] || option=$argument
        elif [[ $operand == COMMAND || $operand == PROGRAM ]]; then
            # The rest belongs to the measured program.
            _papi_offer_values FILE
            return
        fi
    done
    if [[ -z $option && $word == --*=* ]]; then
        option=${word%%=*} word=${word#*=}
    fi

    if [[ -n $option ]]; then
        _papi_offer_values "${placeholders[$option]-}" "${meanings[$option]-}"
    elif [[ -z $is_past_options && ($word == -* || -z $operand) ]]; then
        _papi_offer "${!placeholders[*]}"
    else
        _papi_offer_values "$operand"
    fi
}

complete -F _papi papi
# Bash loads a command's completion from the file of its name, and a utility's is a link to this one.
[[ ${BASH_SOURCE[0]##*/} != papi_* ]] || complete -F _papi "${BASH_SOURCE[0]##*/}"
