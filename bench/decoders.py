"""Training SmolLM2-135M on WebNLG, in full and with LoRA, beside Transformers and PEFT.

The first round tries every setting of the peer, and later rounds repeat its fastest. Like us, the peer
computes logits for the targets alone.
"""

from contenders import CORES, common_arguments, print_table
from timed_work import Contender, Work
from workloads import make_batches, model_folder, webnlg_pairs


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=3, help="timed steps in each round")
    parser.add_argument("--batch-size", type=int, default=16)
    parser.add_argument(
        "--no-compile", action="store_true", help="leave out torch.compile, which takes minutes"
    )
    options = parser.parse_args()

    ranks, threads = options.ranks, max(1, CORES // options.ranks)
    ours = Contender("kgtrain", "optimizer", ranks, threads)
    settings = ["ddp", "ddp+packed"] + ([] if options.no_compile else ["ddp+packed+compile"])
    peers = [Contender("peer", setting, ranks, threads) for setting in settings]
    if options.device == "cpu":
        peers.append(Contender("peer", "single", 1, ranks * threads))

    model = model_folder(options.model)
    pairs = [(f"{source}\nText:", f" {text}<|endoftext|>") for source, text in webnlg_pairs(options.data)]
    batches = make_batches(pairs, model, options.batch_size, options.steps, False)
    works = [
        Work("in full", model, batches, [ours, *peers]),
        Work("LoRA of rank 16", model, batches, [ours, *peers], {"rank": 16, "alpha": 32}),
    ]
    for number in range(options.rounds):
        for work in works:
            for contender in work.contenders if number == 0 else [ours, work.fastest_peer()]:
                work.measure(contender, options)

    print_table(
        ["Work", "Contender", "Examples/s", "Rounds", "Peak GiB a rank", "Ours over it"],
        [
            [
                work.name,
                str(who),
                f"{work.rate(who):.1f}",
                " ".join(f"{rate:.1f}" for rate in work.rates(who)),
                f"{work.peak(who) / 2**30:.2f}",
                f"{work.rate(ours) / work.rate(who):.2f}",
            ]
            for work in works
            for who in work.runs
        ],
    )


if __name__ == "__main__":
    main()
