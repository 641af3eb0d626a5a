# Prints docs/minion-groups.md with its tables filled in from the study's two CSV files.
# A table stands between the lines "<!-- NAME -->" and "<!-- end -->".

function cell(name) { return $column[name] }

function percent(chance) { return sprintf("%.0f%%", 100 * chance) }

function split_cell(party, sizes,    key) {
    key = party SUBSEP sizes
    return percent(down[key]) " " verdict[key]
}

# So many groups of one size, as groups.csv writes them.
function equal_groups(total, size,    sizes) {
    for (sizes = size; total > size; total -= size) sizes = sizes "+" size
    return sizes
}

function sizes_table(    size, p) {
    print "| Twelve troopers as | Starting | Seasoned | Veteran |\n|---|---|---|---|"
    for (size = 12; size >= 1; size--) {
        if (12 % size) continue
        printf "| %d × %d ", 12 / size, size
        for (p = 1; p <= 3; p++) printf "| %s ", split_cell(party[p], equal_groups(12, size))
        print "|"
    }
}

function totals_table(    total, p, key) {
    print "| Troopers | Starting | Seasoned | Veteran |\n|---|---|---|---|"
    for (total = 1; total <= 12; total++) {
        printf "| %d ", total
        for (p = 1; p <= 3; p++) {
            key = party[p] SUBSEP total
            if (verdict[party[p], mildest[key]] == verdict[party[p], worst[key]])
                printf "| %s ", verdict[party[p], worst[key]]
            else
                printf "| %s to %s ", verdict[party[p], mildest[key]], verdict[party[p], worst[key]]
        }
        print "|"
    }
}

function rules_table(    r) {
    print "| Reading | Starting | Seasoned | Veteran |\n|---|---|---|---|"
    printf "| The defaults | %s | %s | %s |\n", base[party[1]], base[party[2]], base[party[3]]
    for (r = 1; r <= readings; r++)
        printf "| `%s` | %s | %s | %s |\n", substr(reading[r], length("rules.") + 1),
            change[party[1], reading[r]], change[party[2], reading[r]], change[party[3], reading[r]]
}

BEGIN { split("starting seasoned veteran", party, " ") }

FNR == 1 && ++file < 3 {
    for (n = 1; n <= NF; n++) column[$n] = n
    next
}

# Each headcount's splits come most dangerous first.
file == 1 {
    down[cell("party"), cell("split")] = cell("any_pc_down")
    verdict[cell("party"), cell("split")] = cell("difficulty")
    if (!((cell("party"), cell("total")) in worst)) worst[cell("party"), cell("total")] = cell("split")
    mildest[cell("party"), cell("total")] = cell("split")
}

file == 2 && cell("split") == "4+4" && cell("figure") == "mean_pc_wounds" {
    if (cell("party") == party[1]) reading[++readings] = cell("scenario_b")
    base[cell("party")] = sprintf("%.1f", cell("a"))
    wounds = sprintf("%+.2f", cell("difference"))
    change[cell("party"), cell("scenario_b")] = cell("evidence") == "real" ? wounds : "·"
}

file == 3 {
    if ($0 == "<!-- end -->") inside = 0
    if (!inside) print
    if ($0 ~ /^<!-- (sizes|totals|rules) -->$/) inside = 1
    if ($0 == "<!-- sizes -->") sizes_table()
    if ($0 == "<!-- totals -->") totals_table()
    if ($0 == "<!-- rules -->") rules_table()
}
