/* hitblow: exact strategies for Hit and Blow. The library neither prints nor exits. */
#ifndef HITBLOW_H
#define HITBLOW_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The values are the exit statuses of the command. */
typedef enum { HB_OK = 0, HB_NO = 1, HB_ERROR = 2, HB_TIMEOUT = 3 } hb_status;

/* Filled in whenever a function returns anything but HB_OK. */
typedef struct {
    char message[1024];
} hb_error;

typedef struct hb_game hb_game;
typedef struct hb_policy hb_policy;
typedef struct hb_position hb_position;

/* Options are named after the command's flags. Zero and NULL mean the default. */
typedef struct {
    const char *game, *guesses, *goal;
    int length, symbols;
    bool day_first;
    const char *const *secret_list, *const *guess_list; /* codes, then NULL */
} hb_game_options;

typedef struct {
    const char *strategy, *first;
    int max_depth, threads;
    size_t memory;     /* bytes */
    double time_limit; /* seconds */
} hb_policy_options;

/* The structs above never grow. Any further flag is a setting, as {"alphabet", "1-6"} or
 * {"no-leading-zero", NULL}. An array of them ends with a NULL name. */
typedef struct {
    const char *name, *value;
} hb_setting;

/* An array of them ends with a NULL code. */
typedef struct {
    const char *code;
    long long weight;
} hb_weight;

typedef struct {
    int secrets, worst, total; /* a total past INT_MAX is INT_MAX: see hb_policy_figure */
    bool proven;
} hb_figures;

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error);
/* `settings` and `weights` may be NULL. */
hb_status hb_game_create_with(const hb_game_options *options, const hb_setting *settings,
                              const hb_weight *weights, hb_game **game, hb_error *error);
void hb_game_free(hb_game *game);

/* HB_NO if no policy keeps to `max_depth`. HB_TIMEOUT gives the best policy so far, or NULL. */
hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error);
hb_status hb_policy_find_with(const hb_game *game, const hb_policy_options *options,
                              const hb_setting *settings, hb_policy **policy, hb_error *error);
hb_figures hb_policy_figures(const hb_policy *policy);
/* By its column in strategies.csv, as "total" or "lower_bound". -1 if it is empty or unknown. */
long long hb_policy_figure(const hb_policy *policy, const char *column);
void hb_policy_free(hb_policy *policy);

/* Positions and their texts last as long as the policy. */
const hb_position *hb_policy_start(const hb_policy *policy);
const char *hb_position_guess(const hb_position *position);  /* NULL once the game is over */
const char *hb_position_secret(const hb_position *position); /* NULL until then */
/* NULL if no secret gives this reply to the position's guess. */
const hb_position *hb_position_after(const hb_position *position, int hits, int blows);
/* The same for a reply in writing, under any rule: "1H2B", "2H" or "gybbg". */
const hb_position *hb_position_after_reply(const hb_position *position, const char *reply);

#ifdef __cplusplus
}
#endif

#endif
