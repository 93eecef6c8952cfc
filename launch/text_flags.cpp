#include "launch/commands/describe_command.h"
#include "launch/commands/extract_command.h"
#include "launch/commands/generate_command.h"
#include "launch/read_flags.h"
#include "launch/serve/serve_command.h"
#include "launch/subcommands.h"

namespace kgtrain {
namespace {

void add_generator_flags(CLI::App& command, GeneratorOptions& options) {
  command.add_option("MODEL", options.model, "A trained stage, such as runs/demo/realizer, or an export")
      ->required();
  command.add_option("--base", options.base, "With LoRA: the base model, if it has moved");
  add_device(command, options.device);
  command.add_option("--precision", options.precision)
      ->check(CLI::IsMember({"auto", "bf16", "fp32", "int8"}))
      ->capture_default_str();
  command.add_flag("--exact,!--no-exact", options.exact,
                   "The same bits on any ranks and batch size; by default as in training");
  GenerationRequest& search = options.search;
  command.add_option("--batch-size", search.batch_size, "Inputs that a rank decodes together")
      ->check(at_least(1))
      ->capture_default_str();
  command
      .add_option("--max-tokens", options.max_tokens,
                  "The longest output; 300 from triples, 64 from concepts")
      ->check(at_least(0));
  command.add_option("--beams", search.beams, "4 from triples, 5 from concepts; 1 is greedy")
      ->check(CLI::Range(1, 1024));
  command.add_option("--length-penalty", search.length_penalty, "1 from triples, 0.6 from concepts")
      ->check(CLI::Range(-10.0, 10.0));
  command.add_option("--no-repeat-ngram", search.no_repeat_ngram, "0 from triples, 3 from concepts")
      ->check(at_least(0));
  command.add_option("--temperature", search.temperature, "Draw the texts, at this temperature");
  command.add_option("--top-p", search.top_p, "Draw the texts, from this share of the probability");
  command.add_option("--order", search.order, "Of a graph's triples, if not the one that it trained on")
      ->check(CLI::IsMember({"planned", "file", "random"}));
  command.add_option("--seed", search.seed, "Of sampling and the random order")->capture_default_str();
  command.add_flag("--prefer-coverage", search.prefer_coverage,
                   "Take the beam that leaves out the fewest names");
  command.add_flag("--constrained", search.constrained,
                   "Make every concept, or every subject and object, appear");
}

void add_sharding_flag(CLI::App& command, GeneratorOptions& options) {
  command.add_option("--sharding", options.sharding, "Shard a model that does not fit one device")
      ->check(CLI::IsMember({"none", "parameters"}))
      ->capture_default_str();
}

}  // namespace

void add_generate(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<GenerateOptions>(
      app, chosen, "generate", "Write a line of text for each line of input", as_job(generate_command));
  command->add_option("--input", options->input, "The inputs; - for standard input")->required();
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  command->add_option("--split", options->split, "Of an input that is a WebNLG release: train, dev or test");
  add_read_flags(*command, options->read);
  add_generator_flags(*command, options->generator);
  add_sharding_flag(*command, options->generator);
  command->add_option("--n-best", options->generator.search.n_best, "Texts for each input, with tabs between")
      ->check(at_least(1));
  command->add_option("--attention", options->attention, "Draw the encoder's attention among the concepts")
      ->type_name("FILE.svg");
  command->add_flag("--show-input", options->show_input, "Print each input before its output");
  command->add_flag("--show-plan", options->show_plan, "Print the triples in their order before the text");
  command->add_flag("--show-missing", options->show_missing,
                    "Print the concepts or names that a text leaves out after it");
  command->add_flag("--json", options->json, "Print all of these, and scores, as JSON Lines");
}

void add_describe(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<DescribeOptions>(
      app, chosen, "describe", "Write a paragraph about entities of a graph", as_job(describe_command));
  command->add_option("--graph", options->graph, "The graph's file")->required();
  CLI::Option* entity = command->add_option("--entity", options->entities, "Their ids or labels");
  command->add_flag("--all", options->all, "Describe every subject")->excludes(entity);
  FactRule& rule = options->rule;
  command->add_option("--relations", rule.relations, "Only these, in this order")->delimiter(',');
  command->add_option("--skip-relations", rule.skipped_relations, "None of these")->delimiter(',');
  command->add_option("--limit", rule.limit, "The most facts of a paragraph")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  command->add_option("--hops", rule.hops, "With 2, facts about its objects too, and so on")
      ->check(at_least(1))
      ->capture_default_str();
  command->add_flag("--incoming", rule.incoming, "Add the facts whose object it is");
  command
      ->add_option("--group-size", options->group_size, "The most facts in one text, if not as in training")
      ->check(CLI::Range(1, kMaxTriplesInGraph));
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  command->add_flag("--json", options->json, "Print JSON Lines that tie each sentence to its facts");
  add_read_flags(*command, options->read);
  add_generator_flags(*command, options->generator);
  add_sharding_flag(*command, options->generator);
}

void add_serve(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ServeOptions>(
      app, chosen, "serve", "Answer requests for texts over HTTP", as_job(serve_command));
  command->add_option("--address", options->address, "Any but loopback needs a token")->capture_default_str();
  command->add_option("--port", options->port, "0 for any free one")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command->add_option("--token-file", options->token_file, "Has the token, if KGTRAIN_TOKEN does not");
  ServeLimits& limits = options->limits;
  for (const auto& [flag, limit, help] :
       {std::tuple("--max-body-bytes", &limits.body_bytes, "Of a request"),
        std::tuple("--max-inputs", &limits.inputs, "Of a request"),
        std::tuple("--max-queue", &limits.queued_inputs, "Inputs that may wait for the model"),
        std::tuple("--max-request-beams", &limits.beams, "The most that a request may ask for"),
        std::tuple("--max-request-tokens", &limits.tokens, "The longest text that a request may ask for")})
    command->add_option(flag, *limit, help)->check(at_least(1))->capture_default_str();
  for (const auto& [flag, limit, help] :
       {std::tuple("--timeout", &limits.answer_seconds, "Seconds that a request may wait for its texts"),
        std::tuple("--client-timeout", &limits.client_seconds,
                   "Seconds that a client has to send a request")})
    command->add_option(flag, *limit, help)
        ->check(CLI::Range(0.001, 86400.0).description(""))
        ->capture_default_str();
  add_generator_flags(*command, options->generator);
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
