# Profiles and rooflines made to order.

def run: {command: ["./solver"], host: "node", started: "2026-03-01T09:30:00Z", warnings: []};

def costs($instructions; $misses): {values: {I: $instructions, M: $misses}, flops: {}};

def source_line($number; $instructions; $text):
    {file: "/src/a.c", line: $number, address: "0x10", text: $text} + costs($instructions; 0);

def function($name; $instructions; $misses):
    {name: $name, object: "solver", has_symbol: true, file: "/src/a.c", line: 1, parallel: null,
     inlined_into: [], lines: []} + costs($instructions; $misses) | .with_inlined = .values;

def event($name; $kind; $total):
    {name: $name, unit: null, "label": $kind, cause: null, total: $total, samples: null,
     lost_samples: null};

def profile($functions):
    ($functions | map(.values.I) | add) as $instructions
    | ($functions | map(.values.M) | add) as $misses
    | run + {
        events: [event("I"; "simulated"; $instructions), event("M"; "modelled"; $misses)],
        flops: {}, findings: [], functions: $functions,
        processes: [{name: "solver", pid: 7, rank: null, thread_count: 1}
                    + costs($instructions; $misses)],
        objects: [{name: "solver", path: "/bin/solver", has_symbols: true, has_lines: true,
                   problem: null} + costs($instructions; $misses)]};

# For each thread, the peak is 80 Gflop/s in double precision, and memory gives 10 GB/s.
def ceilings($threads): {
    threads: $threads, measured: "2026-03-01T09:00:00Z", disturbed: false,
    flops: [("double", "single") as $precision
        | ({scalar: 10, "128": 20, "256": 40, "512": 80} | to_entries[]) as {key: $width, $value}
        | (if $precision == "single" and $width != "scalar" then 2 else 1 end) as $lanes
        | {precision: $precision, width: $width, per_second: (1e9 * $value * $lanes * $threads)}],
    bandwidths: [{L1: 320, L2: 80, L3: 25, memory: 10} | to_entries[]
        | {level: .key, bytes_per_second: (1e9 * .value * $threads)}]};

# A kernel of one thread, with its flops per byte from L1 to memory. The run takes 10 s.
def kernel($name; $bound; $seconds; $rate; $intensities):
    [[ceilings(1).bandwidths, $intensities] | transpose[] as [$roof, $intensity]
        | {level: $roof.level, intensity: $intensity, bytes_per_second: ($rate / $intensity)}
        | .bytes = .bytes_per_second * $seconds
        | .share_of_ceiling = .bytes_per_second / $roof.bytes_per_second] as $traffic
    | ($traffic | map(select(.level == $bound))[0] // max_by(.share_of_ceiling)) as $nearest
    | (if $bound == "compute" then 80e9 else $rate / $nearest.share_of_ceiling end) as $attainable
    | {name: $name, path: null, file: "/src/a.c", line: 1, bound: $bound,
       verdict: "\($bound) bounds \($name).", seconds: $seconds, share: ($seconds / 10), threads: 1,
       precision: "double", flops: ($rate * $seconds), flops_per_second: $rate,
       flops_by_width: {double: {"512": ($rate * $seconds)}}, intensity: $nearest.intensity,
       attainable_flops_per_second: $attainable, share_of_bound: ($rate / $attainable),
       traffic: $traffic};

def without_flops:
    . + {flops: 0, flops_per_second: 0, flops_by_width: {}, intensity: 0,
         attainable_flops_per_second: 0} | .traffic[].intensity = 0;

def roofline($kernels): run + {
    labels: {time: "measured", flops: "simulated", bytes: "modelled"}, unjudged: [],
    ceilings: [$kernels | map(.threads) | unique[] | ceilings(.)], kernels: $kernels};

# Of over 500 characters.
def long_name($scope):
    "\($scope)::Table<" + ([range(12) | "std::pair<int const, std::vector<double> >"] | join(", "))
    + " >::operator<(int const&) const";
