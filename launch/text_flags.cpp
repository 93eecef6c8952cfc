#include "launch/commands/extract_command.h"
#include "launch/commands/generate_command.h"
#include "launch/read_flags.h"
#include "launch/subcommands.h"

namespace kgtrain {

void add_generate(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<GenerateOptions>(
      app, chosen, "generate", "Write a line of text for each line of input", as_job(generate_command));
  command->add_option("STAGE_DIR", options->stage, "A trained stage, such as runs/demo/realizer")->required();
  command->add_option("--input", options->input, "The inputs; - for standard input")->required();
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  command->add_option("--base", options->base, "With LoRA: the base model, if it has moved");
  add_read_flags(*command, options->read);
  add_device(*command, options->device);
  command->add_option("--precision", options->precision)
      ->check(CLI::IsMember({"auto", "bf16", "fp32", "int8"}))
      ->capture_default_str();
  command->add_option("--sharding", options->sharding, "Shard a model that does not fit one device")
      ->check(CLI::IsMember({"none", "parameters"}))
      ->capture_default_str();
  command->add_flag("--exact,!--no-exact", options->exact,
                    "The same bits on any ranks and batch size; by default as in training");
  command->add_option("--batch-size", options->request.batch_size, "Inputs that a rank decodes together")
      ->check(at_least(1))
      ->capture_default_str();
  command
      ->add_option("--max-tokens", options->max_tokens,
                   "The longest output; 300 from triples, 64 from concepts")
      ->check(at_least(0));
  command->add_flag("--show-input", options->show_input, "Print each input before its output");
  command->add_option("--beams", options->request.beams, "4 from triples, 5 from concepts; 1 is greedy")
      ->check(CLI::Range(1, 1024));
  command
      ->add_option("--length-penalty", options->request.length_penalty, "1 from triples, 0.6 from concepts")
      ->check(CLI::Range(-10.0, 10.0));
  command
      ->add_option("--no-repeat-ngram", options->request.no_repeat_ngram, "0 from triples, 3 from concepts")
      ->check(at_least(0));
  command->add_option("--n-best", options->request.n_best, "Texts for each input, with tabs between")
      ->check(at_least(1));
  command->add_option("--temperature", options->request.temperature, "Draw the texts, at this temperature");
  command->add_option("--top-p", options->request.top_p,
                      "Draw the texts, from this share of the probability");
  command->add_option("--split", options->split, "Of an input that is a WebNLG release: train, dev or test");
  command
      ->add_option("--order", options->request.order,
                   "Of a graph's triples, if not the one that it trained on")
      ->check(CLI::IsMember({"planned", "file", "random"}));
  command->add_option("--seed", options->request.seed, "Of sampling and the random order")
      ->capture_default_str();
  command->add_flag("--prefer-coverage", options->request.prefer_coverage,
                    "Take the beam that leaves out the fewest names");
  command->add_flag("--constrained", options->request.constrained,
                    "Make every concept appear, in some inflected form");
  command->add_option("--attention", options->attention, "Draw the encoder's attention among the concepts")
      ->type_name("FILE.svg");
  command->add_flag("--show-plan", options->show_plan, "Print the triples in their order before the text");
  command->add_flag("--show-missing", options->show_missing,
                    "Print the concepts or names that a text leaves out after it");
  command->add_flag("--json", options->json, "Print all of these, and scores, as JSON Lines");
}

void add_extract(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ExtractOptions>(
      app, chosen, "extract", "Find the triples of a store that each line of text names",
      alone(extract_command));
  command->add_option("--input", options->input, "A text a line; - for standard input")->required();
  command->add_option("--store", options->stores, "Files of triples, or WebNLG releases")->required();
  command->add_option("--split", options->splits, "Of a store that is a release")->capture_default_str();
  add_read_flags(*command, options->read);
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  command->add_flag("--json", options->json, "Print JSON Lines instead of the challenge's XML");
}

}  // namespace kgtrain
