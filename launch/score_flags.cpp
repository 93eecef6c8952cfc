#include "launch/commands/score_command.h"
#include "launch/read_flags.h"
#include "launch/subcommands.h"

namespace kgtrain {

void add_score(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ScoreOptions>(
      app, chosen, "score", "Score texts or graphs as WebNLG and CommonGen do", as_job(score_command));
  command->add_option("--task", options->task)
      ->check(CLI::IsMember({"webnlg", "commongen", "text-to-graph"}))
      ->required();
  command
      ->add_option("--hyp", options->hypotheses,
                   "A text a line, the lines of `generate --json`, or the XML of `extract`")
      ->required();
  command->add_option("--ref", options->references, "A WebNLG release, or graphs or concept sets with texts")
      ->required();
  command->add_option("--split", options->split, "Of a release")->capture_default_str();
  add_read_flags(*command, options->read);
  command->add_option("--references", options->references_each, "Texts to take of each entry, if not all")
      ->check(CLI::Range(1, 1000));
  command->add_option("--metrics", options->metrics, "Those to compute, if not all, such as bleu,chrf++")
      ->delimiter(',');
  command->add_flag("--pad-references", options->pad_references,
                    "Give entries with fewer texts an empty one, as the WebNLG challenge did");
  command->add_option("--versus", options->versus, "Another system's output, for a paired bootstrap");
  command->add_option("--resamples", options->resamples)
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  command->add_option("--seed", options->seed, "Of the bootstrap")->capture_default_str();
  command->add_option("--meteor", options->meteor, "The path of meteor-1.5.jar")
      ->envname("KGTRAIN_METEOR")
      ->check(CLI::ExistingFile);
  CLI::Option* model = command->add_option("--bertscore", options->bertscore, "A RoBERTa's name or folder");
  command->add_option("--bertscore-layer", options->bertscore_layer, "If not the usual one for its depth")
      ->check(at_least(1))
      ->needs(model);
  command->add_option("--entailment", options->entailment,
                      "A model that checks texts against their facts, such as facebook/bart-large-mnli");
  command->add_option("--verdicts", options->verdicts, "Where to write what is wrong with each text")
      ->type_name("FILE.jsonl");
  add_device(*command, options->device);
  command->add_option("--official-files", options->official_files,
                      "A folder for what the official scorers read");
  command->add_flag("--json", options->json, "Print JSON");
}

}  // namespace kgtrain
