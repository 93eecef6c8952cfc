#include "cluster/collectives/over_ranks.h"

#include <sstream>

#include "base/terminal/progress.h"

namespace kgtrain {

std::vector<Indices> map_over_ranks(Group& world, const std::string& label, std::int64_t count,
                                    std::int64_t batch_size,
                                    const std::function<std::vector<Indices>(const Indices& batch)>& work) {
  Progress progress(label, count, "inputs");
  std::ostringstream own;  // For each input: its index, its result's length, its result.
  const std::int64_t round = batch_size * world.size();
  for (std::int64_t first = 0; first < count; first += round) {
    const std::int64_t end = std::min(count, first + round);
    Indices batch;
    for (std::int64_t index = first + world.rank(); index < end; index += world.size())
      batch.push_back(index);
    const std::vector<Indices> results = work(batch);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      own << batch[i] << ' ' << results[i].size() << ' ';
      for (const std::int64_t value : results[i]) own << value << ' ';
    }
    progress.update(end);
  }

  std::vector<Indices> all(count);
  for (const std::string& message : world.all_gather(own.str())) {
    std::istringstream numbers(message);
    for (std::size_t index = 0, length = 0; numbers >> index >> length;) {
      all[index].resize(length);
      for (std::int64_t& value : all[index]) numbers >> value;
    }
  }
  return all;
}

}  // namespace kgtrain
