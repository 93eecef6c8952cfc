#include "shards/checkpoint/page_writers.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace kgtrain {
namespace {

TEST(PageWritersTest, EveryPageOfARandomFileHasOneWriterAndGapsAreRankZeros) {
  std::mt19937 random(1);
  const auto length = [&] {
    return static_cast<std::int64_t>(random() % 4 == 0 ? kPageBytes : 1 + random() % 150000);
  };
  for (int trial = 0; trial < 200; ++trial) {
    const int ranks = 2 + trial % 5;
    std::map<std::int64_t, std::set<int>> writers;
    const auto write = [&](ByteRange range, int rank) {
      for (std::int64_t page = range.begin / kPageBytes; range.size() > 0 && page * kPageBytes < range.end;
           ++page)
        writers[page].insert(rank);
    };
    std::vector<ByteRange> tensors;
    std::vector<std::vector<ByteRange>> pieces(ranks);
    for (std::int64_t end = 0; tensors.size() < 12;) {
      const std::int64_t gap = tensors.empty() || random() % 3 == 0 ? length() : 0;
      write({end, end + gap}, 0);
      const std::int64_t begin = end += gap;
      for (auto count = random() % 4; count > 0; --count) {
        const std::int64_t next = end + length();
        pieces[random() % ranks].push_back({std::exchange(end, next), next});
      }
      tensors.push_back({begin, end});
    }
    for (int rank = 0; rank < ranks; ++rank) {
      const std::vector<Seam> seams = find_seams(pieces[rank], tensors, ranks);
      for (const auto& [bytes, writer] : seams) write(bytes, writer);
      for (ByteRange rest : pieces[rank]) {
        for (const auto& [bytes, writer] : seams) {
          if (bytes.end <= rest.begin || bytes.begin >= rest.end) continue;
          write({rest.begin, bytes.begin}, rank);
          rest.begin = bytes.end;
        }
        write(rest, rank);
      }
    }
    for (const auto& [page, found] : writers)
      EXPECT_EQ(found.size(), 1) << "trial " << trial << ", page " << page;
  }
}

}  // namespace
}  // namespace kgtrain
