# Reads required.txt, then rows of a test and its verdict in each place. Prints Markdown tables.

function row(first, cells,    i, text) {
    text = sprintf("| %-34s |", first)
    for (i = 1; i <= columns; i++)
        text = text sprintf(" %-8s |", cells[i])
    print text
}

function heading(first,    i, rule) {
    row(first, names)
    for (i = 1; i <= columns; i++)
        rule[i] = "---"
    row("---", rule)
}

BEGIN {
    columns = split(places " anywhere", names)
    heading("Test")
}

FNR == NR {
    is_required[$1] = 1
    next
}

{
    suite = $1 ~ /\.F$/ ? "ftests" : $1 ~ /\.sde$/ ? "sde" : $1 ~ /\.debian$/ ? "debian" : "ctests"
    best = "fail"
    for (i = 1; i < columns; i++) {
        verdicts[i] = $(i + 1)
        if (verdicts[i] == "pass" || (verdicts[i] == "skip" && best != "pass"))
            best = verdicts[i]
    }
    verdicts[columns] = best
    row($1, verdicts)
    tried[suite]++
    for (i = 1; i <= columns; i++)
        totals[suite, verdicts[i] ~ /^(pass|skip|-)$/ ? verdicts[i] : "fail", i]++
    if ($1 in is_required) {
        required++
        if (best != "pass")
            missed = missed " " $1
    }
}

END {
    print ""
    heading("Total")
    split("ctests ftests sde debian", suites)
    split("pass skip fail", kinds)
    for (s = 1; s in suites; s++) {
        for (k = 1; k in kinds && suites[s] in tried; k++) {
            for (i = 1; i <= columns; i++)
                cells[i] = totals[suites[s], kinds[k], i] + 0
            row(suites[s] " (" tried[suites[s]] "): " kinds[k], cells)
        }
    }
    printf "\nRequired: %d of %d pass.%s\n", required - split(missed, unused), required,
        missed ? " Missing:" missed : ""
    exit missed != ""
}
