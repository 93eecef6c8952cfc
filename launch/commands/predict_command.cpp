#include "launch/commands/predict_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/log.h"
#include "kg_partition/embedding/link_query.h"
#include "launch/command_files.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {

void predict_command(Group& world, const PredictOptions& options) {
  if (!options.head && !options.tail && !options.similar)
    throw InputError(
        {.cause = "there is no question", .remedy = "give --head or --tail with --relation, or --similar"});
  if (std::filesystem::exists(result_path(options.stage))) require_whole(options.stage);
  const LinkPredictor predictor(world, options.stage);
  const std::vector<RankedEntity> ranked =
      options.head   ? predictor.tails(*options.head, options.relation, options.top)
      : options.tail ? predictor.heads(options.relation, *options.tail, options.top)
                     : predictor.similar(*options.similar, options.top);
  std::string lines;
  std::int64_t rank = 0, new_ones = 0;
  for (const auto& [name, distance, known] : ranked) {
    nlohmann::ordered_json line{{"rank", ++rank}, {"entity", name}, {"distance", distance}};
    if (!options.similar) {
      line["known"] = !known.empty();
      if (!known.empty()) line["known_from"] = known;
      line["filtered_rank"] = new_ones + 1;
    }
    new_ones += known.empty() ? 1 : 0;
    const std::string mark = known.empty()      ? ""
                             : known == "graph" ? "\tknown"
                                                : fmt::format("\tknown ({})", known);
    lines +=
        options.json ? line.dump() : fmt::format("{}\t{}\t{:.4f}{}", rank, printable(name), distance, mark);
    lines += "\n";
  }
  if (world.rank() == 0) deliver(lines, {});
}

}  // namespace kgtrain
