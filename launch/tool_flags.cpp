#include "launch/commands/doctor_command.h"
#include "launch/commands/export_command.h"
#include "launch/commands/inspect_command.h"
#include "launch/commands/predict_command.h"
#include "launch/commands/prune_command.h"
#include "launch/commands/report_command.h"
#include "launch/commands/status_command.h"
#include "launch/subcommands.h"

namespace kgtrain {

void add_status(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<StatusOptions>(
      app, chosen, "status", "Say how a run is doing, from its files alone", alone(status_command));
  command->add_option("OUTPUT", options->output, "The run's folder, such as runs/demo")->required();
  command->add_flag("--watch", options->watch, "Repeat every two seconds until the job ends");
  command->add_flag("--json", options->json, "Print JSON, on one line");
}

void add_report(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ReportOptions>(
      app, chosen, "report", "Compare runs in a table, and write one HTML file with their curves and history",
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
  CLI::Option* concepts = command->add_option(
      "--concepts", options->concepts, "With a ground or corpus stage: a set, such as 'dog ball catch'");
  command->add_flag("--dot", options->dot, "Print it for Graphviz")->needs(concepts->excludes(json));
}

void add_export(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<ExportOptions>(
      app, chosen, "export", "Write KG-BART with its graph, a model for Transformers, or TransE's vectors",
      as_job(export_command));
  command->add_option("STAGE_DIR", options->stage, "Such as runs/demo/realizer or runs/demo/transe")
      ->required();
  command->add_option("--output", options->output, "The folder to write to")->required();
  command->add_flag("--merged", options->adapters.merged,
                    "With LoRA: a whole model, not an adapter for PEFT");
  command->add_option("--base", options->adapters.base, "With LoRA: the base model, if it has moved");
}

void add_predict(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<PredictOptions>(
      app, chosen, "predict", "Rank likely heads or tails, or similar entities, by TransE",
      as_job(predict_command));
  command->add_option("STAGE_DIR", options->stage, "Such as runs/demo/transe")->required();
  CLI::Option* relation = command->add_option("--relation", options->relation);
  CLI::Option* head = command->add_option("--head", options->head, "Rank its tails")->needs(relation);
  command->add_option("--tail", options->tail, "Rank its heads")->needs(relation)->excludes(head);
  command->add_option("--similar", options->similar, "Rank the entities near this one")->excludes(relation);
  command->add_option("--top", options->top, "How many")->check(at_least(1))->capture_default_str();
  command->add_flag("--json", options->json, "Print JSON Lines");
}

void add_prune(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<PruneOptions>(
      app, chosen, "prune", "Free the disk of what a run's complete stages need only to train on",
      as_job(prune_command));
  command->add_option("OUTPUT", options->output, "The run's folder, such as runs/demo")->required();
  command->add_flag("--dry-run", options->dry_run, "Only say what it would free");
}

void add_doctor(CLI::App& app, Action& chosen) {
  const auto [command, options] = add_command<DoctorOptions>(
      app, chosen, "doctor", "Check hosts, devices, network and disk before a long job",
      as_job(doctor_command));
  add_device(*command, options->device);
  command->add_option("--output", options->output, "The folder whose write speed is measured");
  command->add_flag("--json", options->json, "Print JSON");
}

}  // namespace kgtrain
