#include "protocols/openarena/custom_votes.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "protocols/openarena/installed_maps.hpp"
#include "server/info_blocks.hpp"

namespace gentity::server::openarena {
namespace {

// The client's menu keeps no more.
constexpr std::size_t longest_vote_name = 31;
constexpr std::size_t longest_vote_question = 49;

std::string fault_of_vote(const InfoBlock& block, std::span<const CustomVote> earlier) {
  for (const KeyValue& pair : block.pairs) {
    if (pair.key == "votecommand" || pair.key == "displayname" || pair.key == "command") continue;
    return fmt::format("{} is none of its keys; a value of several words needs quotes", in_quotes(pair.key));
  }
  const std::string name = block.value("votecommand");
  if (name.size() > longest_vote_name || !is_plain_word(name)) {
    return fmt::format("its votecommand is not one plain word of up to {} letters", longest_vote_name);
  }
  if (block.value("command").empty()) return "it has no command";
  const auto has_name = [&](const CustomVote& other) { return equal_ignoring_case(other.name, name); };
  return std::ranges::any_of(earlier, has_name) ? "an earlier one has its votecommand" : "";
}

}  // namespace

std::vector<CustomVote> read_custom_votes(const GameFile& file, std::vector<Diagnostic>& warnings) {
  std::vector<CustomVote> votes;
  const std::vector<InfoBlock> blocks = read_info_blocks(file, warnings);
  for (std::size_t i = 0; i < std::min(blocks.size(), most_custom_votes + 1); ++i) {
    const InfoBlock& block = blocks[i];
    const std::string fault =
        i < most_custom_votes ? fault_of_vote(block, votes) : fmt::format("a file may hold {}", most_custom_votes);
    if (!fault.empty()) {
      warnings.push_back({"bad-custom-vote", "the vote is left out: " + fault, file.name, block.line});
      continue;
    }
    // Without a display name the stock server shows the command, which may hold a password.
    const std::string name = block.value("votecommand");
    votes.push_back({name, block.value("displayname", name).substr(0, longest_vote_question), block.value("command")});
  }
  return votes;
}

}  // namespace gentity::server::openarena
