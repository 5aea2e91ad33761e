#pragma once
#include <stdio.h>
#include <string.h>

#define no_argument 0
#define required_argument 1
#define optional_argument 2

struct option {
    const char *name;
    int has_arg;
    int *flag;
    int val;
};

extern "C" {
inline char *optarg = nullptr;
inline int optind = 1, opterr = 1, optopt = '?';
}

namespace __ww {
// The letters left in a group such as `-abc`, and the operands passed over, which end up after the options.
inline char *pendingLetters = nullptr;
inline int operandsStart = 1, operandsEnd = 1;

struct OptionParser {
    int count;
    char **words;
    const char *letters;
    const option *longOptions;
    int *longIndex;
    bool singleDashLong;
    // '+' stops at the first operand, and '-' hands operands back as option 1.
    char order = 0;

    static bool isOperand(const char *word) { return word[0] != '-' || word[1] == 0; }
    bool complains() const { return opterr && letters[0] != ':'; }
    int missingArgument() const { return letters[0] == ':' ? ':' : '?'; }

    void moveOperandsUp() {
        for (; operandsEnd < optind; ++operandsStart, ++operandsEnd) {
            char *word = words[operandsEnd];
            for (int i = operandsEnd; i > operandsStart; --i) words[i] = words[i - 1];
            words[operandsStart] = word;
        }
    }

    // Leaves `optind` at the next word to look at or, if there is none, at the first operand.
    bool findWord() {
        if (operandsEnd > optind) operandsEnd = optind;
        if (operandsStart > optind) operandsStart = optind;
        moveOperandsUp();
        while (!order && optind < count && isOperand(words[optind])) operandsEnd = ++optind;
        if (optind < count && strcmp(words[optind], "--") == 0) {
            ++optind;
            moveOperandsUp();
            operandsEnd = optind = count;
        }
        if (optind < count) return true;
        optind = operandsStart;
        return false;
    }

    // An exact name, or else the one that it abbreviates.
    const option *findLong(const char *name, size_t length, bool &ambiguous) const {
        const option *found = nullptr;
        for (const option *it = longOptions; it->name; ++it) {
            if (strncmp(it->name, name, length) != 0) continue;
            if (it->name[length] == 0) return ambiguous = false, it;
            if (!found) found = it;
            else ambiguous |= it->val != found->val || it->flag != found->flag || it->has_arg != found->has_arg;
        }
        return found;
    }

    int rejectLong(const char *dashes, const char *name, size_t length, bool ambiguous) const {
        optopt = 0;
        if (!complains()) return '?';
        if (!ambiguous) return fprintf(stderr, "%s: unrecognized option '%s%s'\n", words[0], dashes, name), '?';
        fprintf(stderr, "%s: option '%s%s' is ambiguous; possibilities:", words[0], dashes, name);
        for (const option *it = longOptions; it->name; ++it) {
            if (strncmp(it->name, name, length) == 0) fprintf(stderr, " '%s%s'", dashes, it->name);
        }
        return fputc('\n', stderr), '?';
    }

    int takeLong(const char *dashes, char *name) {
        size_t length = strcspn(name, "=");
        bool ambiguous = false;
        const option *found = findLong(name, length, ambiguous);
        if (!found && !dashes[1] && strchr(letters, name[0])) return pendingLetters = name, takeLetter();
        ++optind;
        if (!found || ambiguous) return rejectLong(dashes, name, length, ambiguous);

        const char *problem = nullptr;
        if (name[length] && found->has_arg == no_argument) problem = "doesn't allow";
        else if (name[length]) optarg = name + length + 1;
        else if (found->has_arg == required_argument && optind < count) optarg = words[optind++];
        else if (found->has_arg == required_argument) problem = "requires";
        if (problem) {
            optopt = found->val;
            if (complains()) fprintf(stderr, "%s: option '%s%s' %s an argument\n", words[0], dashes, found->name, problem);
            return name[length] ? '?' : missingArgument();
        }
        if (longIndex) *longIndex = (int)(found - longOptions);
        return found->flag ? (*found->flag = found->val, 0) : found->val;
    }

    int takeLetter() {
        char letter = *pendingLetters++;
        char *rest = pendingLetters;
        const char *known = letter == ':' ? nullptr : strchr(letters, letter);
        if (!*rest || (known && known[1] == ':')) ++optind, pendingLetters = nullptr;
        if (!known) {
            if (complains()) fprintf(stderr, "%s: invalid option -- '%c'\n", words[0], letter);
            return optopt = letter, '?';
        }
        if (known[1] != ':') return letter;
        if (*rest) return optarg = rest, letter;
        if (known[2] == ':') return letter;
        if (optind < count) return optarg = words[optind++], letter;
        if (complains()) fprintf(stderr, "%s: option requires an argument -- '%c'\n", words[0], letter);
        return optopt = letter, missingArgument();
    }

    int next() {
        optarg = nullptr;
        if (optind == 0) optind = operandsStart = operandsEnd = 1, pendingLetters = nullptr;
        if (letters[0] == '+' || letters[0] == '-') order = *letters++;
        if (pendingLetters) return takeLetter();
        if (!findWord()) return -1;
        char *word = words[optind];
        if (isOperand(word)) return order == '+' ? -1 : (optarg = words[optind++], 1);
        if (longOptions && word[1] == '-') return takeLong("--", word + 2);
        if (singleDashLong && (word[2] || !strchr(letters, word[1]))) return takeLong("-", word + 1);
        pendingLetters = word + 1;
        return takeLetter();
    }
};
} // namespace __ww

extern "C" {
inline int getopt(int count, char *const *words, const char *letters) {
    return __ww::OptionParser{count, (char **)words, letters, nullptr, nullptr, false}.next();
}
inline int getopt_long(int count, char *const *words, const char *letters, const option *options, int *index) {
    return __ww::OptionParser{count, (char **)words, letters, options, index, false}.next();
}
inline int getopt_long_only(int count, char *const *words, const char *letters, const option *options, int *index) {
    return __ww::OptionParser{count, (char **)words, letters, options, index, true}.next();
}
}
