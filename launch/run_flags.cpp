#include "cluster/stop_request.h"
#include "launch/commands/fetch_command.h"
#include "launch/commands/plan_command.h"
#include "launch/slurm/submit_command.h"
#include "launch/subcommands.h"
#include "pipeline/run_command.h"
#include "pipeline/shipped.h"

namespace kgtrain {
namespace {

template <class Options>
void add_configuration(CLI::App& command, Options& options) {
  command.add_option("CONFIG", options.config, "A YAML file, or a shipped one's name, such as tiny")
      ->required();
  command.add_option("SETTINGS", options.overrides, "KEY=VALUE, such as stages.pretrain.steps=100");
}

}  // namespace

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
      app, chosen, "plan", "Estimate memory and traffic in each sharding mode, and the disk",
      as_job(plan_command));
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
  command->add_option("--nodes", options->nodes, "The job's size; with MIN-MAX it can go on without a node")
      ->type_name("N|MIN-MAX")
      ->required();
  command->add_option("--gpus-per-node", options->gpus_per_node, "One rank runs on each")
      ->check(CLI::Range(0, 65535).description(""));
  command->add_option("--time", options->time,
                      "The limit of each turn, as for sbatch: 90, 4:00:00, 2-12 or UNLIMITED");
  command->add_flag("--print", options->print, "Only print the batch script");
}

}  // namespace kgtrain
