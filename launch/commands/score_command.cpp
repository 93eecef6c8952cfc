#include "launch/commands/score_command.h"

#include "launch/command_files.h"
#include "launch/commands/score_commongen.h"
#include "launch/commands/score_webnlg.h"

namespace kgtrain {

void score_command(Group& world, const ScoreOptions& options) {
  require_one_reader(world.size(), options.hypotheses);
  ScoreSheet sheet{.resamples = options.resamples, .seed = options.seed};
  if (options.task != "webnlg" && options.pad_references)
    throw InputError({.cause = "--pad-references is for --task webnlg", .remedy = "leave it out"});
  if (options.task != "webnlg" && !(options.entailment.empty() && options.verdicts.empty()))
    throw InputError(
        {.cause = "--entailment and --verdicts are for --task webnlg", .remedy = "leave them out"});
  for (const std::filesystem::path& input : {options.hypotheses, options.references, options.versus}) {
    if (world.rank() == 0) check_output(options.verdicts, input);
  }
  if (options.task == "webnlg") {
    score_webnlg(world, options, sheet);
  } else if (options.task == "text-to-graph") {
    score_text_to_graph(options, sheet);
  } else if (!options.bertscore.empty()) {
    throw InputError({.cause = "--bertscore is not one of CommonGen's metrics", .remedy = "leave it out"});
  } else if (world.rank() == 0) {
    score_commongen(options, sheet);
  }
  if (world.rank() == 0) deliver(options.json ? sheet.json() : sheet.table(), {});
}

}  // namespace kgtrain
