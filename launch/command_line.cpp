#include "launch/command_line.h"

#include <array>

#include "launch/subcommands.h"
#include "launch/version.h"

namespace kgtrain {
namespace {

// Each command's --help ends with an example.
constexpr std::array kExamples{
    "run p2-small data=data stages.realizer.epochs=1 --until realizer",
    "fetch p2-small data=data",
    "plan p2 device=cuda memory_gib=80 --ranks 4",
    "submit kg-bart data=data --nodes 2 --gpus-per-node 4 --time 12:00:00",
    "generate runs/demo/finetune --input concepts.txt --output sentences.txt",
    "describe runs/demo/realizer --graph graph.ttl --entity 'Tern Rock Light' --constrained",
    "serve runs/demo/realizer --port 8000",
    "predict runs/demo/transe --head dog --relation CapableOf",
    "score --task webnlg --hyp texts.txt --ref data/webnlg/webnlg-dataset-master.zip",
    "extract --input texts.txt --store triples.nt --output graphs.xml",
    "status runs/demo --watch",
    "report runs/demo runs/tiny --output report.html",
    "inspect runs/demo/ground --concepts 'dog ball catch'",
    "export runs/demo/realizer --output p2-t5",
    "prune runs/demo --dry-run",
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
  add_describe(app, chosen);
  add_serve(app, chosen);
  add_predict(app, chosen);
  add_score(app, chosen);
  add_extract(app, chosen);
  add_status(app, chosen);
  add_report(app, chosen);
  add_inspect(app, chosen);
  add_export(app, chosen);
  add_prune(app, chosen);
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
