#pragma once

#include "inference/scoring/score_sheet.h"
#include "launch/commands/score_command.h"

namespace kgtrain {

// Fills rank 0's sheet for `--task webnlg`, and writes any official files. Collective.
void score_webnlg(Group& world, const ScoreOptions& options, ScoreSheet& sheet);

// Fills the sheet for `--task text-to-graph`.
void score_text_to_graph(const ScoreOptions& options, ScoreSheet& sheet);

}  // namespace kgtrain
