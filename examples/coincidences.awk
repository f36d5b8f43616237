# An estimator as a program, in any language: awk -f coincidences.awk INPUT OUTPUT
# It is Ma's (1981): minus the log of the share of pairs of draws that coincide.
BEGIN { FS = ","; output = ARGV[2]; ARGV[2] = "" }

# Each row is sample,count,frequency. The samples are numbered from 1.
NR > 1 { draws[$1] += $2 * $3; matches[$1] += $2 * ($2 - 1) * $3; samples = $1 }

# One line for each sample: its entropy in nats, or NA.
END {
    for (s = 1; s <= samples; s++)
        if (matches[s]) printf "%.12g\n", log(draws[s] * (draws[s] - 1) / matches[s]) > output
        else print "NA" > output
}
