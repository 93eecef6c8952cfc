#include "launch/command_line.h"

#include <CLI/CLI.hpp>

#include <array>
#include <limits>

#include "cluster/job.h"
#include "cluster/stop_request.h"
#include "launch/commands/doctor_command.h"
#include "launch/commands/export_command.h"
#include "launch/commands/extract_command.h"
#include "launch/commands/fetch_command.h"
#include "launch/commands/generate_command.h"
#include "launch/commands/inspect_command.h"
#include "launch/commands/plan_command.h"
#include "launch/commands/report_command.h"
#include "launch/commands/score_command.h"
#include "launch/commands/status_command.h"
#include "launch/slurm/submit_command.h"
#include "launch/version.h"
#include "pipeline/run_command.h"
#include "pipeline/shipped.h"

namespace kgtrain {
namespace {

// What the chosen subcommand does. It returns the exit code.
using Action = std::function<int()>;

// Adds a subcommand that chooses `perform(options)`, and returns it with the options for its flags to fill.
template <class Options, class Perform>
std::pair<CLI::App*, Options*> add_command(CLI::App& app, Action& chosen, const char* name,
                                           const char* summary, Perform perform) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, summary);
  command->callback(
      [&chosen, options, perform] { chosen = [options, perform] { return perform(*options); }; });
  return {command, options.get()};
}

template <class Options>
auto as_job(void (*body)(Group&, const Options&)) {
  return [body](const Options& options) {
    return run_job([&](Group& world) {
      body(world, options);
      return ExitCode::kDone;
    });
  };
}

template <class Body>
auto alone(Body body) {
  return [body](const auto& options) {
    return run_alone([&] {
      body(options);
      return ExitCode::kDone;
    });
  };
}

template <class Options>
void add_configuration(CLI::App& command, Options& options) {
  command.add_option("CONFIG", options.config, "A YAML file, or a shipped one's name, such as tiny")
      ->required();
  command.add_option("SETTINGS", options.overrides, "KEY=VALUE, such as stages.pretrain.steps=100");
}

CLI::Validator at_least(int least) {
  return CLI::Range(least, std::numeric_limits<int>::max()).description("");
}

void add_device(CLI::App& command, std::string& device) {
  command.add_option("--device", device)
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->capture_default_str();
}

void add_run(CLI::App& app, Action& chosen, const StageFactory& make) {
  const auto [command, options] = add_command<RunOptions>(
      app, chosen, "run", "Run a configuration's stages, or continue them", [&make](const RunOptions& given) {
        catch_stop_signals();
        return run_job([&](Group& world) { return run_command(world, given, make); });
      });
  add_configuration(*command, *options);
  command->add_option("--until", options->until, "End after this stage")->type_name("STAGE");
  command->add_option("--stop-at", options->stop_at, "Save at this step and exit with 75")
      ->type_name("STAGE:STEP");
  command->add_option("--redo", options->redo, "Delete and rerun this stage and those that read it")
      ->type_name("STAGE")
      ->allow_extra_args(false);
}

void add_fetch(CLI::App& app, Action& chosen, const StageFactory& make) {
  const auto [command, options] = add_command<FetchOptions>(
      app, chosen, "fetch", "Download a configuration's data sets and models, to run it offline",
      alone([&make](const FetchOptions& given) { fetch_command(given, make); }));
  add_configuration(*command, *options);
}

void add_plan(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<PlanOptions>(
      app, chosen, "plan", "Estimate memory and traffic in each sharding mode", as_job(plan_command));
  add_configuration(*command, *options);
  command->add_option("--ranks", options->ranks, "The job's size")->check(at_least(1))->capture_default_str();
  command->add_flag("--json", options->json, "Print JSON");
}

void add_submit(CLI::App& app, Action& chosen, const StageFactory& make) {
  const auto [command, options] = add_command<SubmitOptions>(
      app, chosen, "submit", "Run a configuration as a SLURM job that requeues itself",
      alone([&make](SubmitOptions given) {
        given.config = find_config(given.config);  // The script names the file itself.
        submit_command(given, make);
      }));
  add_configuration(*command, *options);
  command->add_option("--nodes", options->nodes, "The job's size")->check(at_least(1))->required();
  command->add_option("--gpus-per-node", options->gpus_per_node, "One rank runs on each")->check(at_least(0));
  command->add_option("--time", options->time, "The limit of each turn, as for sbatch: 90, 4:00:00 or 2-12");
  command->add_flag("--print", options->print, "Only print the batch script");
}

void add_generate(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<GenerateOptions>(
      app, chosen, "generate", "Write a line of text for each line of input", as_job(generate_command));
  command->add_option("STAGE_DIR", options->stage, "A trained stage, such as runs/demo/realizer")->required();
  command->add_option("--input", options->input, "The inputs; - for standard input")->required();
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  add_device(*command, options->device);
  command->add_option("--precision", options->precision)
      ->check(CLI::IsMember({"auto", "bf16", "fp32"}))
      ->capture_default_str();
  command->add_option("--sharding", options->sharding, "Shard a model that does not fit one device")
      ->check(CLI::IsMember({"none", "parameters"}))
      ->capture_default_str();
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
  command->add_option("--split", options->split, "Of an input that is a WebNLG release: train, dev or test");
  command
      ->add_option("--order", options->request.order,
                   "Of a graph's triples, if not the one that it trained on")
      ->check(CLI::IsMember({"planned", "file", "random"}));
  command->add_option("--seed", options->request.seed, "Of the random order")->capture_default_str();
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

void add_score(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ScoreOptions>(
      app, chosen, "score", "Score texts or graphs as WebNLG and CommonGen do", as_job(score_command));
  command->add_option("--task", options->task)
      ->check(CLI::IsMember({"webnlg", "commongen", "text-to-graph"}))
      ->required();
  command->add_option("--hyp", options->hypotheses, "A text a line, or the XML of `kgtrain extract`")
      ->required();
  command->add_option("--ref", options->references, "A WebNLG release, or graphs or concept sets with texts")
      ->required();
  command->add_option("--split", options->split, "Of a release")->capture_default_str();
  command->add_option("--references", options->references_each, "Texts to take of each entry, if not all")
      ->check(CLI::Range(1, 1000));
  command->add_option("--versus", options->versus, "Another system's output, for a paired bootstrap");
  command->add_option("--resamples", options->resamples)->check(at_least(1))->capture_default_str();
  command->add_option("--seed", options->seed, "Of the bootstrap")->capture_default_str();
  command->add_option("--meteor", options->meteor, "The path of meteor-1.5.jar")
      ->envname("KGTRAIN_METEOR")
      ->check(CLI::ExistingFile);
  CLI::Option* model = command->add_option("--bertscore", options->bertscore, "A RoBERTa's name or folder");
  command->add_option("--bertscore-layer", options->bertscore_layer, "If not the usual one for its depth")
      ->check(at_least(1))
      ->needs(model);
  add_device(*command, options->device);
  command->add_option("--official-files", options->official_files,
                      "A folder for what the official scorers read");
  command->add_flag("--json", options->json, "Print JSON");
}

void add_extract(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ExtractOptions>(
      app, chosen, "extract", "Find the triples of a store that each line of text names",
      alone(extract_command));
  command->add_option("--input", options->input, "A text a line; - for standard input")->required();
  command->add_option("--store", options->stores, "Files of triples, or WebNLG releases")->required();
  command->add_option("--split", options->splits, "Of a store that is a release")->capture_default_str();
  command->add_option("--output", options->output, "Where to write, if not to standard output");
  command->add_flag("--json", options->json, "Print JSON Lines instead of the challenge's XML");
}

void add_status(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<StatusOptions>(
      app, chosen, "status", "Say how a run is doing, from its files alone", alone(status_command));
  command->add_option("OUTPUT", options->output, "The run's folder, such as runs/demo")->required();
  command->add_flag("--watch", options->watch, "Repeat every two seconds until the job ends");
  command->add_flag("--json", options->json, "Print JSON, on one line");
}

void add_report(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ReportOptions>(
      app, chosen, "report", "Write one HTML file with the curves, scores and history of runs",
      alone(report_command));
  command->add_option("OUTPUT", options->runs, "The folders of the runs to overlay")->required();
  command->add_option("--output", options->output, "The file to write")->capture_default_str();
}

void add_inspect(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<InspectOptions>(
      app, chosen, "inspect", "List and verify a stored file, or show how a concept set is grounded",
      [](const InspectOptions& given) {
        return given.concepts ? as_job(inspect_concepts_command)(given) : alone(inspect_command)(given);
      });
  command->add_option("FILE", options->source, "An .h5 file, or the folder of a stage")->required();
  CLI::Option* json = command->add_flag("--json", options->json, "Print JSON");
  CLI::Option* concepts = command->add_option("--concepts", options->concepts,
                                              "With a ground stage: a set, such as 'dog ball catch'");
  command->add_flag("--dot", options->dot, "Print it for Graphviz")->needs(concepts->excludes(json));
}

void add_export(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ExportOptions>(
      app, chosen, "export", "Write KG-BART with its graph, a model for Transformers, or TransE's vectors",
      as_job(export_command));
  command->add_option("STAGE_DIR", options->stage, "Such as runs/demo/realizer or runs/demo/transe")
      ->required();
  command->add_option("--output", options->output, "The folder to write to")->required();
}

void add_doctor(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<DoctorOptions>(
      app, chosen, "doctor", "Check hosts, devices, network and disk before a long job",
      as_job(doctor_command));
  add_device(*command, options->device);
  command->add_option("--output", options->output, "The folder whose write speed is measured");
  command->add_flag("--json", options->json, "Print JSON");
}

// Each command's --help ends with an example.
constexpr std::array kExamples{
    "run p2-small data=data stages.realizer.epochs=1 --until realizer",
    "fetch p2-small data=data",
    "plan p2 device=cuda memory_gib=80 --ranks 4",
    "submit kg-bart data=data --nodes 2 --gpus-per-node 4 --time 12:00:00",
    "generate runs/demo/finetune --input concepts.txt --output sentences.txt",
    "score --task webnlg --hyp texts.txt --ref data/webnlg/webnlg-dataset-master.zip",
    "extract --input texts.txt --store triples.nt --output graphs.xml",
    "status runs/demo --watch",
    "report runs/demo runs/tiny --output report.html",
    "inspect runs/demo/ground --concepts 'dog ball catch'",
    "export runs/demo/realizer --output p2-t5",
    "doctor --output runs",
};

void add_examples(CLI::App& app) {
  app.get_formatter()->enable_footer_formatting(false);  // It would wrap a command.
  app.footer(
      "Start with `kgtrain run tiny`. `kgtrain COMMAND --help` shows a command's options and an example.");
  for (const std::string example : kExamples)
    app.get_subcommand(example.substr(0, example.find(' ')))->footer("Example:\n  kgtrain " + example);
}

}  // namespace

int run_command_line(int argc, char** argv, const StageFactory& make) {
  CLI::App app("Trains models that write text from a knowledge graph, alone or under mpirun or srun.",
               "kgtrain");
  app.set_version_flag("--version", version_text);
  app.require_subcommand(0, 1);
  Action chosen;
  add_run(app, chosen, make);
  add_fetch(app, chosen, make);
  add_plan(app, chosen);
  add_submit(app, chosen, make);
  add_generate(app, chosen);
  add_score(app, chosen);
  add_extract(app, chosen);
  add_status(app, chosen);
  add_report(app, chosen);
  add_inspect(app, chosen);
  add_export(app, chosen);
  add_doctor(app, chosen);
  add_examples(app);

  std::string mistake = "name a command";
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    mistake = error.what();
    chosen = nullptr;
  }
  if (chosen) return chosen();
  const std::string command =
      app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
  // Run as a job, so that only one rank prints the error.
  return run_job([&](Group&) -> ExitCode {
    throw InputError({.cause = mistake, .remedy = "see `kgtrain " + command + "--help`"});
  });
}

}  // namespace kgtrain
