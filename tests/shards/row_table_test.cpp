#include "shards/row_table.h"

#include <gmock/gmock.h>

#include "tests/support/devices.h"

namespace kgtrain {
namespace {

// Rank r holds r rows, so rank 0 holds none unless it is alone. Row i is {i, -i}.
RowTable uneven_table(at::Device device) {
  Group& world = test_world();
  const int first = world.rank() * (world.rank() - 1) / 2;
  std::vector<float> values;
  for (int row = first; row < first + (world.size() == 1 ? 3 : world.rank()); ++row) {
    values.insert(values.end(), {static_cast<float>(row), static_cast<float>(-row)});
  }
  return {world, to_tensor(values, device).view({std::ssize(values) / 2, 2})};
}

TEST(RowTable, LooksUpRepeatedAndMissingIds) {
  for (const at::Device device : test_devices()) {
    const RowTable table = uneven_table(device);
    const std::int64_t last = table.total_rows() - 1;
    const auto value = static_cast<float>(last);
    if (test_world().rank() == 1) {
      EXPECT_EQ(table.look_up({}).sizes(), at::IntArrayRef({0, 2}));
    } else {
      EXPECT_THAT(to_vector<float>(table.look_up({last, -1, 0, last})),
                  testing::ElementsAre(value, -value, 0, 0, 0, 0, value, -value));
    }
  }
}

TEST(RowTable, OwnersSumWhatEveryRankSends) {
  for (const at::Device device : test_devices()) {
    const RowTable table = uneven_table(device);
    std::vector<std::int64_t> ids;
    for (std::int64_t row = table.total_rows() - 1; row >= 0; --row) ids.insert(ids.end(), {row, row});
    const RowTable::Route route = table.route(ids);
    const RowTable::RowSums total =
        table.sum_at_owners({&route, 1}, table.fetch(route).mul(test_world().rank() + 1));
    const int ranks = test_world().size();
    EXPECT_EQ(total.rows.size(0), table.own_rows().size(0));
    EXPECT_TRUE(total.sums.equal(table.own_rows().index_select(0, total.rows).mul(ranks * (ranks + 1) / 2)));
  }
}

}  // namespace
}  // namespace kgtrain
