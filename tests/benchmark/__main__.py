import sys

from tests.benchmark.measures import MEASURES

chosen = sys.argv[1:] or list(MEASURES)
if not set(chosen) <= MEASURES.keys():
    sys.exit(f"Name any of: {', '.join(MEASURES)}")
print("| Measure | Result | Target | Met |\n|---|---|---|---|")
for name in chosen:
    for measure, result, target, met in MEASURES[name]():
        print(
            f"| {measure} | {result} | {target} | {'' if met is None else 'yes' if met else 'NO'} |",
            flush=True,
        )
