#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <limits>
#include <memory>

#include "cluster/job.h"
#include "pipeline/run_config.h"

// Each command's flags, and what they share.
namespace kgtrain {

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

inline CLI::Validator at_least(int least) {
  return CLI::Range(least, std::numeric_limits<int>::max()).description("");
}

inline void add_device(CLI::App& command, std::string& device) {
  command.add_option("--device", device)
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->capture_default_str();
}

void add_run(CLI::App& app, Action& chosen, const StageFactory& make);
void add_fetch(CLI::App& app, Action& chosen, const StageFactory& make);
void add_plan(CLI::App& app, Action& chosen);
void add_submit(CLI::App& app, Action& chosen, const StageFactory& make);
void add_generate(CLI::App& app, Action& chosen);
void add_describe(CLI::App& app, Action& chosen);
void add_serve(CLI::App& app, Action& chosen);
void add_predict(CLI::App& app, Action& chosen);
void add_extract(CLI::App& app, Action& chosen);
void add_score(CLI::App& app, Action& chosen);
void add_status(CLI::App& app, Action& chosen);
void add_report(CLI::App& app, Action& chosen);
void add_inspect(CLI::App& app, Action& chosen);
void add_export(CLI::App& app, Action& chosen);
void add_prune(CLI::App& app, Action& chosen);
void add_doctor(CLI::App& app, Action& chosen);

}  // namespace kgtrain
