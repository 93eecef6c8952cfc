"""Training speed beside Transformers: the same real batches, precision, dropout and cores, alternating.

The first round tries every setting of the peer. Later rounds repeat the ones that the ratios use.
"""

import argparse
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from contenders import CORES, common_arguments, print_table, run_until, train_stage
from timed_work import Contender, Work
from workloads import commongen_pairs, make_batches, model_folder, webnlg_pairs

KG_BART = "configs/kg-bart-small.yaml"


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        ranks = options.ranks
        self.threads = threads = max(1, CORES // ranks)
        self.ours = Contender("kgtrain", "optimizer", ranks, threads)
        self.sharded = Contender("kgtrain", "parameters", ranks, threads)
        self.exact = Contender("kgtrain", "optimizer", ranks, threads, pieces=8)
        self.alone = Contender("kgtrain", "none", 1, threads)
        self.ddp = Contender("peer", "ddp", ranks, threads)
        self.fsdp = Contender("peer", "fsdp2", ranks, threads)
        usual = [self.ours, self.ddp]
        if options.device == "cpu":
            usual.append(Contender("peer", "single", 1, ranks * threads))
        if not options.no_compile:
            usual.append(Contender("peer", "ddp+compile", ranks, threads))

        t5, bart = model_folder("google-t5/t5-small"), model_folder("facebook/bart-base")
        webnlg, steps = webnlg_pairs(options.data), options.steps
        self.t5 = Work(
            "T5-small",
            t5,
            make_batches(webnlg, t5, 32, steps, False),
            [*usual, self.sharded, self.fsdp, self.alone, self.exact],
        )
        self.grouped = Work(
            "T5-small, grouped by length", t5, make_batches(webnlg, t5, 32, steps, True), usual
        )
        commongen = make_batches(commongen_pairs(options.data), bart, 64, steps, False)
        self.bart = Work("BART-base", bart, commongen, [*usual, self.sharded, self.fsdp, self.exact])
        self.works = [self.t5, self.grouped, self.bart]
        self.stage_rates: dict[str, list[float]] = defaultdict(list)

    def measure_stages(self, output: Path) -> None:
        """KG-BART's pretraining and plain BART's fine-tuning, through `kgtrain run` itself."""
        options = self.options
        settings = [
            f"data={options.data.resolve()}",
            f"device={options.device}",
            f"precision={options.precision}",
        ]
        # The vectors' quality does not change the work.
        settings.append("stages.transe.steps=10")
        # The rate of a product depends on its rows, so both stages take batches of one size.
        settings += ["stages.pretrain.batch_size=64", "stages.finetune.batch_size=64"]
        # The whole of BART-base, as in the other rows.
        whole = ["encoder_layers=6", "decoder_layers=6", "softmax_over=vocabulary"]
        settings += [f"stages.{stage}.{key}" for stage in ("pretrain", "finetune") for key in whole]
        run_until(KG_BART, "transe", output, settings, options.ranks)
        plain = ["stages.pretrain=null", "stages.finetune.graph={encoder: false, decoder: false}"]
        for stage, changes in {"pretrain": [], "finetune": plain}.items():
            steps = train_stage(
                KG_BART, stage, 2 * options.steps + 1, output, settings + changes, options.ranks, self.threads
            )
            self.stage_rates[stage].append(statistics.median(step["flops_per_second"] for step in steps[1:]))

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as output:
            for number in range(self.options.rounds):
                for work in self.works:
                    repeated = work.contenders if number == 0 else [work.fastest_peer(), self.fsdp]
                    for contender in work.contenders:
                        if contender.side == "kgtrain" or contender in repeated:
                            work.measure(contender, self.options)
                self.measure_stages(Path(output))

    def report(self) -> None:
        runs = [(who, run) for work in self.works for who, runs in work.runs.items() for run in runs]
        # The best that either side reached, for each core or GPU.
        unit_rate = max(run["matrix_rate"] / (who.ranks * who.threads) for who, run in runs)

        def share(work: Work, who: Contender) -> float:
            return float(work.flop_rate(who) / (unit_rate * who.ranks * who.threads))

        print(f"Matrix rate: {unit_rate * self.ours.ranks * self.threads / 1e9:.0f} GFLOP/s\n")
        print_table(
            [
                "Work",
                "Contender",
                "Examples/s",
                "Rounds",
                "Useful GFLOP/s",
                "Of matrix rate",
                "Peak GiB a rank",
            ],
            [
                [
                    work.name,
                    str(who),
                    f"{work.rate(who):.1f}",
                    " ".join(f"{rate:.1f}" for rate in work.rates(who)),
                ]
                + [
                    f"{work.flop_rate(who) / 1e9:.0f}",
                    f"{share(work, who):.0%}",
                    f"{work.peak(who) / 2**30:.2f}",
                ]
                for work in self.works
                for who in work.runs
            ],
        )
        t5, ours = self.t5, self.ours

        def times(work: Work, who: Contender, other: Contender) -> list[str]:
            return [f"{work.name}: {who} against {other}", f"{work.rate(who) / work.rate(other):.2f} times"]

        pretrain, finetune = (
            statistics.median(self.stage_rates[stage]) for stage in ("pretrain", "finetune")
        )
        stages = f"KG-BART pretraining ({pretrain / 1e9:.0f} GFLOP/s) against our BART ({finetune / 1e9:.0f})"
        print_table(
            ["Comparison", "Ratio"],
            [times(work, ours, work.fastest_peer()) for work in self.works]
            + [
                times(t5, ours, self.ddp),
                times(t5, self.sharded, self.fsdp),
                times(self.bart, self.sharded, self.fsdp),
                times(self.bart, self.sharded, ours),
                times(t5, self.exact, ours),
                times(self.bart, self.exact, ours),
            ]
            + [times(t5, ours, self.alone), [stages, f"{pretrain / finetune:.0%}"]]
            + [["T5-small: useful share of the matrix rate", f"{share(t5, ours):.0%}"]]
            + [["T5-small: peak memory a rank against DDP", f"{t5.peak(ours) / t5.peak(self.ddp):.0%}"]],
        )


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=4, help="timed steps in each round")
    parser.add_argument(
        "--no-compile", action="store_true", help="leave out torch.compile, which takes minutes"
    )
    benchmark = Benchmark(parser.parse_args())
    benchmark.run()
    benchmark.report()


if __name__ == "__main__":
    main()
