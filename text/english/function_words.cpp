#include "text/english/function_words.h"

#include <algorithm>
#include <vector>

#include "text/unicode.h"

namespace kgtrain {

bool is_function_word(const std::string& word) {
  static const std::vector<std::string_view> kWords = split_words(
      "'s a about above across after against all along also although am among an and another any are around "
      "as at be because been before behind being below beneath beside between beyond both but by could did "
      "do does down during each either every few five for four from had has have having he her here hers "
      "herself him himself his how i if in into is it its itself many may me might more most much must my "
      "near next no nor not of off on one onto or other others our out over several shall she should so some "
      "such than that the their them themselves then there these they this those three through to too toward "
      "towards two under until up upon us very was we were what when where which while who whom whose why "
      "will with within without would you your");
  return std::ranges::binary_search(kWords, word);
}

}  // namespace kgtrain
