/* Plays Hit and Blow by the yukicoder protocol. Valid as C99 and as C++.
 *
 * game:     birthday (130 secrets)
 * strategy: optimal-worst
 * queries:  worst 4, total 370, average 2.8462
 *
 * Written by hitblow embed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The decision tree, in preorder. Each word is a move: its turn, the reply that leads to it, and
 * its code. So 3120823 would say that move 3, made after the reply 1 2, is 0823. */
static const char *const TABLE[] = {
  "1003517",
    "2000426",
      "3200829 4220928 4400829",
      "3210628 4200924 4210824 4300629 4400628",
      "3220624",
      "3300428 4200926 4210826 4300429 4400428",
      "3400426",
    "2011463",
      "3000728 4200925 4210825 4300729 4400728",
      "3011368 4000724 4010159 5100726 5110625 5120921 5300129 4020821 4100329 4110128 4200328",
      "3020136 4110324 4120621 4200124 4210326 4300126",
      "3100823 4021209 4031208 4111029 4121028 4200425 4300923 4400823",
      "3110421 4031206 4041204 4121026 4131024 4200623 4400421",
      "3200423",
    "2025120",
      "3020831",
      "3031203",
      "3041205",
      "3110723",
      "3120431 4031023 4100725 4110325 4121230 4200721 4210321",
      "3131025",
      "3210123",
      "3220125",
    "2030731",
    "2102456",
      "3000819 4220918 4400819",
      "3011824 4010619 4020219 5200618 5220912 5400219 4030218 4100927 4110914 4120812 4200827",
        "4210814",
      "3024681 4000529 4010528 4020214 4100627 4110612 4120614",
      "3030524",
      "3100418 4200916 4210816 4300419 4400418",
      "3110216 4110427 4210412 4400216",
      "3120526",
      "3200416",
    "2114723",
      "3000618 4200915 4210815 4300615",
      "3012368 4000415 4010215 4100319 4110316 4200318",
      "3020312 4031207 4300314 4400312",
      "3103618 4010521 4100719 4110716 5200913 5400716 4120813 4200718 4210613",
      "3110213 4031027 4120127 4200714 4210712 4300413 4400213",
      "3120327",
      "3200523",
    "2120315",
      "3130531",
      "3210713",
      "3300715",
      "3400315",
    "2205214",
      "3020527",
      "3100618 4200917 4210817 4300617",
      "3110568 4100417 4200519 4210516 4300518",
      "3120512",
      "3200217",
      "3210514",
    "2210317",
      "3210513",
      "3400317",
    "2300517",
  0
};
#define MOVE_COUNT 163
#define TURN_WIDTH 1
#define REPLY_WORDS 2
#define WORD_WIDTH 1
#define REPLY_WIDTH (REPLY_WORDS * WORD_WIDTH)

static int turns[MOVE_COUNT + 1];
static const char *moves[MOVE_COUNT]; /* each from its reply on */
static char reply[REPLY_WIDTH + 1];

static void read_table(void) {
  int line, digit, move = 0;
  const char *at;
  for (line = 0; TABLE[line]; line++)
    for (at = TABLE[line]; *at; move++) {
      for (digit = 0; digit < TURN_WIDTH; digit++) turns[move] = 10 * turns[move] + (*at++ - '0');
      moves[move] = at;
      at += strcspn(at, " ");
      at += strspn(at, " ");
    }
}

static void say(const char *mark, int move) {
  const char *code = moves[move] + REPLY_WIDTH;
  printf("%s%.*s\n", mark, (int)strcspn(code, " "), code);
  fflush(stdout);
}

static const char *receive(void) {
  static char word[16];
  if (scanf("%15s", word) != 1) exit(1);
  if (strcmp(word, "-1") == 0) exit(0);
  return word;
}

static void receive_reply(void) {
  char *end;
  memset(reply, '0', REPLY_WIDTH);
  for (end = reply; end < reply + REPLY_WIDTH;) {
    const char *word = receive();
    if (strlen(word) > WORD_WIDTH) exit(1);
    end += WORD_WIDTH;
    memcpy(end - strlen(word), word, strlen(word));
  }
}

static int next_move(int move) {
  int next;
  for (next = move + 1; turns[next] > turns[move]; next++)
    if (turns[next] == turns[move] + 1 && memcmp(moves[next], reply, REPLY_WIDTH) == 0) return next;
  exit(1); /* no secret gives this reply */
}

int main(void) {
  int cases, move;
  read_table();
  for (cases = atoi(receive()); cases > 0; cases--) {
    /* A move with nothing after it is the answer. */
    for (move = 0; turns[move + 1] > turns[move]; move = next_move(move)) {
      say("? ", move);
      receive_reply();
    }
    say("! ", move);
    receive();
  }
  return 0;
}
