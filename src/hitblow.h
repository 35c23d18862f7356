/* hitblow: exact strategies for Hit and Blow. The library neither prints nor exits. Structs may
 * gain members at their end, so fill them in by name: zero and NULL always mean the default. */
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
typedef struct hb_position hb_position;
typedef struct hb_policy hb_policy;

const char *hb_version(void);

/* `hb_free` is for any result but a game or a policy, and frees all that the result points to. All
 * three take NULL, and things may be freed in any order. */
void hb_free(void *result);
void hb_game_free(hb_game *game);
void hb_policy_free(hb_policy *policy);

/* Of a game, a policy or a batch: the lines that the command would print about how its lists or its
 * file were read, then NULL. They last as long as it does. */
const char *const *hb_notes(const void *game_or_policy);

/* Games. */

typedef struct {
    const char *code;
    long long weight;
} hb_weight;

/* Named after the command's flags. */
typedef struct {
    const char *game, *guesses, *goal;
    int length, symbols;
    bool day_first;
    const char *const *secret_list, *const *guess_list; /* codes, then NULL */
    const char *replies, *alphabet;
    bool no_leading_zero;
    const hb_weight *weights; /* up to a NULL code */
    bool hard, consistent;
    const char *secrets_file, *weights_file; /* `guesses` may name a file too */
    const char *column, *weight_column, *date_order;
    bool no_header, skip_unfit;
    const char *const *decimal_weights; /* as "0.25", in place of the numbers of `weights` */
    const char *guess_column;
    const char *exclude_file, *const *exclude_list; /* codes that are no secrets */
} hb_game_options;

hb_status hb_game_create(const hb_game_options *options, hb_game **game, hb_error *error);

/* The texts last as long as the game. */
typedef struct {
    const char *name, *pool, *goal, *alphabet; /* the columns game, guesses, goal and alphabet */
    int length, symbols, secrets, guesses;
    bool weighted;
    int reply_count;
    const char *const *replies; /* by number; the winning one comes last */
} hb_description;

const hb_description *hb_game_describe(const hb_game *game);

/* Writes the number of the reply that one secret gives to each guess. Secrets and guesses count
 * from 0, the lowest first. */
hb_status hb_game_replies(const hb_game *game, int secret, unsigned short *replies,
                          hb_error *error);

/* Positions. */

/* The reply is in writing, under any rule: "1H2B", "2H" or "gybbg". */
typedef struct {
    const char *guess, *reply;
} hb_step;

/* `history` ends with a NULL guess, or is NULL for the start. HB_NO if no secret fits it. */
hb_status hb_game_position(const hb_game *game, const hb_step *history, hb_position **position,
                           hb_error *error);

/* The same from a position on. Without `steps` it is a copy, which outlasts the original. */
hb_status hb_position_follow(const hb_position *from, const hb_step *steps, hb_position **position,
                             hb_error *error);

/* How many secrets are left, and what they weigh. */
int hb_position_size(const hb_position *position);
long long hb_position_weight(const hb_position *position);

typedef struct {
    int count;
    const char *const *codes; /* lowest first, then NULL */
    const long long *weights; /* of secrets; NULL for guesses */
} hb_codes;

hb_status hb_position_secrets(const hb_position *position, hb_codes **secrets, hb_error *error);
/* Those that are still allowed. */
hb_status hb_position_guesses(const hb_position *position, hb_codes **guesses, hb_error *error);
/* The queries that lead here, up to a NULL guess. */
hb_status hb_position_history(const hb_position *position, hb_step **history, hb_error *error);

typedef struct {
    const char *reply;
    const hb_position *position;
} hb_part;

typedef struct {
    int count;
    const hb_part *parts; /* one for each reply that can occur */
} hb_split;

hb_status hb_position_split(const hb_position *position, const char *guess, hb_split **split,
                            hb_error *error);

typedef struct {
    int reply; /* its number in `hb_description.replies` */
    int size;
} hb_part_size;

/* The same without the positions, which is quicker. It writes a size of 0 after the last part, so
 * `parts` needs room for one more than the replies or the position's secrets, whichever are fewer.
 */
hb_status hb_position_part_sizes(const hb_position *position, const char *guess,
                                 hb_part_size *parts, hb_error *error);

/* Searches. */

typedef struct {
    const char *stage;
    double fraction; /* from 0 to 1 in a stage */
    bool steady;     /* the fraction grows evenly enough to tell the time left */
    long long best;  /* the total of the best policy so far, or 0 */
    long long bound; /* a proven lower bound on that, or 0 */
} hb_progress;

/* Named after the commands' flags. Each function takes those of its command, and ignores the
 * others. `choose` and `progress` are called on the caller's thread. */
typedef struct {
    const char *strategy, *first;
    int max_depth, threads;
    size_t memory;     /* bytes */
    double time_limit; /* seconds */
    int width;
    const char *checkpoint;
    const hb_position *from; /* the policy is for the game from there on */
    /* Plays in place of a strategy, and `strategy` only names the policy. NULL cancels. */
    const char *(*choose)(const hb_position *position, void *context);
    /* Called about twenty times a second. False cancels. */
    bool (*progress)(const hb_progress *progress, void *context);
    void *context;           /* for both */
    const char *const *then; /* codes, then NULL */
    int within;
    int top; /* of a ranking or a review */
    /* Codes, then NULL: the guesses that a ranking values, or the openings of an analysis. */
    const char *const *guess;
    const char *const *after; /* queries as "3517=0H1B", then NULL; they follow those of `from` */
    const char *certificate;  /* a file to write the proof to */
    bool force;               /* that file may replace one of another kind */
    bool heuristics, ties;    /* for an analysis */
    int seed;                 /* of random-possible */
    bool classes;             /* for an analysis or a ranking */
    bool pairs;               /* for a ranking */
} hb_policy_options;

/* HB_NO if no policy keeps to `max_depth`. HB_TIMEOUT, also after cancelling, gives the best policy
 * so far, or NULL. */
hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error);

/* A row of follow_ups.csv. */
typedef struct {
    const char *reply;
    const char *follow_up; /* NULL where the game is over */
    int secrets, worst;
    long long weight, total;
    int ties; /* with the option `ties` */
} hb_follow_up;

/* A row of first_guesses.csv. */
typedef struct {
    const char *guess, *class_guess;
    int worst, parts, largest_part;
    long long total, min_total;
    bool possible;
    const hb_follow_up *follow_ups; /* `parts` of them after `hb_game_analyze`, else NULL */
    long long class_size;           /* with the option `classes`; otherwise 1 */
    const char *first; /* with the option `pairs`, the guess before this one; otherwise NULL */
} hb_opening;

/* A row of heuristics.csv. */
typedef struct {
    const char *strategy, *guess;
    int worst;
    long long total;
} hb_heuristic;

typedef struct {
    int count;
    const hb_opening *rows; /* best first */
    long long weight;       /* that the averages are over */
    /* After `hb_game_analyze`, one for each row of strategies.csv. Each lasts as long as the
     * ranking. */
    int policy_count;
    const hb_policy *const *policies;
    int heuristic_count; /* with the option `heuristics` */
    const hb_heuristic *heuristics;
} hb_ranking;

/* As `hitblow rank` and `hitblow analyze`. With HB_TIMEOUT a ranking has the rows that were valued
 * in time, or is NULL. Each is exact, but a guess that was not reached may be better. */
hb_status hb_position_rank(const hb_position *position, const hb_policy_options *options,
                           hb_ranking **ranking, hb_error *error);
hb_status hb_game_analyze(const hb_game *game, const hb_policy_options *options,
                          hb_ranking **ranking, hb_error *error);

/* Policies. Their positions and texts last as long as they do. */

/* As in strategies.csv. `lower_bound` is -1 where nothing is proven. */
typedef struct {
    int secrets, worst;
    long long total;
    bool proven;
    long long weight, lower_bound;
    int length, symbols;
    long long found; /* with `within` */
    const char *strategy;
    /* What was asked. Each but the first is NULL or 0 if it was not given. `then` has codes between
     * spaces, and `after` likewise the queries before the policy's start, as GUESS=REPLY. */
    const char *replies, *first, *then, *after;
    int max_depth, width, within;
} hb_figures;

hb_figures hb_policy_figures(const hb_policy *policy);

const hb_position *hb_policy_start(const hb_policy *policy);
/* Where the game ends for one of its secrets, which count from 0, the lowest first. NULL past the
 * last. */
const hb_position *hb_policy_end(const hb_policy *policy, int secret);
/* What its policy plays. NULL once the game is over, or if the position is not a policy's. */
const char *hb_position_guess(const hb_position *position);
/* NULL until the game is over. */
const char *hb_position_secret(const hb_position *position);
/* NULL if no secret gives this reply to the position's guess. */
const hb_position *hb_position_after(const hb_position *position, int hits, int blows);
const hb_position *hb_position_after_reply(const hb_position *position, const char *reply);

/* Writes it as CSV. Without `force`, only an empty file or another policy is replaced. */
hb_status hb_policy_save(const hb_policy *policy, const char *path, bool force, hb_error *error);

/* As `hitblow verify`: reads a policy in any form, and replays it in the game that the file names,
 * with `options` laid over it. HB_NO for a false policy. */
hb_status hb_policy_load(const char *path, const hb_game_options *options, hb_game **game,
                         hb_policy **policy, hb_error *error);
/* The same in this game, and under its weights. */
hb_status hb_game_load_policy(const hb_game *game, const char *path, hb_policy **policy,
                              hb_error *error);

/* A position of the policy whose guess is not best. */
typedef struct {
    const hb_position *position;
    const char *best_guess; /* NULL if the game was already over */
    long long loss;
} hb_loss;

typedef struct {
    int count;
    const hb_loss *rows; /* largest first */
    long long total, least_total;
} hb_review;

/* As `hitblow review`. */
hb_status hb_policy_review(const hb_policy *policy, const hb_policy_options *options,
                           hb_review **review, hb_error *error);

/* Batches. */

typedef struct hb_batch hb_batch;

/* An option of `hitblow batch` as the command takes it, such as {"symbols", "3-7"}. */
typedef struct {
    const char *name, *value;
} hb_setting;

typedef struct {
    const char *out;            /* the folder */
    const hb_setting *settings; /* up to a NULL name */
    const char *jobs_file;
    /* In place of that file: its rows, the header first, and then NULL. Each ends with NULL too. */
    const char *const *const *jobs;
    /* As for a search. The stage tells the jobs that are done, and those in hand. */
    bool (*progress)(const hb_progress *progress, void *context);
    void *context;
} hb_batch_options;

/* As `hitblow batch`, with its exit status. There is a batch whenever its table was written, so
 * also if some job failed or is unfinished; otherwise it is NULL. It has notes, and the table
 * "batch". */
hb_status hb_batch_run(const hb_batch_options *options, hb_batch **batch, hb_error *error);

/* Tables. */

/* JSON is an array of rows, the header first. Averages are not rounded, yes and no are true and
 * false, and an empty cell is null. */
typedef enum { HB_CSV, HB_JSON } hb_format;

/* A table as the commands write it. A policy has "strategies" and "policy", a ranking
 * "first_guesses", and a review "review". An analysis has each of its files, named without ".csv".
 */
hb_status hb_table(const void *result, const char *name, hb_format format, char **text,
                   hb_error *error);

/* As `hitblow export`. `to` is "json", "dot", "lines", "text" or "markdown", and a `depth` of 0
 * gives the whole tree. */
hb_status hb_policy_export(const hb_policy *policy, const char *to, int depth, char **text,
                           hb_error *error);

/* Contests. */

/* Named after the flags of `hitblow embed`. */
typedef struct {
    const char *protocol, *language;
    int max_queries;
    double timeout; /* seconds, for an interactor */
} hb_problem_options;

/* The source of a solver, and of the judge's side. `options` may be NULL. */
hb_status hb_policy_embed(const hb_policy *policy, const hb_problem_options *options, char **text,
                          hb_error *error);
hb_status hb_game_interactor(const hb_game *game, const hb_problem_options *options, char **text,
                             hb_error *error);

typedef struct {
    int count;
    const char *const
        *secrets;          /* a few that between them fail each policy that any does, then NULL */
    const int *over_limit; /* for each policy, how many secrets take it more queries */
} hb_limit;

/* As `hitblow compare --limit`. `policies` ends with NULL. */
hb_status hb_policies_limit(const hb_policy *const *policies, int queries, hb_limit **limit,
                            hb_error *error);

/* Options by name, for a caller that has them as text. `command` is "game" for those of a game, or
 * else "analyze", "policy", "rank" or "review". `name` is the flag's, as "max-depth" or
 * "max_depth". */

typedef struct hb_options hb_options;

typedef enum {
    HB_NO_OPTION,
    HB_FLAG, /* "yes" or "no" */
    HB_NUMBER,
    HB_SECONDS,
    HB_SIZE, /* as "4G" */
    HB_TEXT,
    HB_COLUMN, /* a heading or a number */
    HB_FILE,
    HB_FOLDER,
    /* These three also take a list. */
    HB_CODES,  /* each value adds one */
    HB_LIST,   /* the value is a file of codes */
    HB_WEIGHTS /* the value is a file of codes and numbers */
} hb_option_type;

hb_option_type hb_option_type_of(const char *command, const char *name);

/* The options keep copies of what they are given. Lists end with NULL; only weights have `numbers`.
 */
hb_status hb_options_create(hb_options **options, hb_error *error);
hb_status hb_options_set(hb_options *options, const char *command, const char *name,
                         const char *value, hb_error *error);
hb_status hb_options_set_list(hb_options *options, const char *command, const char *name,
                              const char *const *codes, const char *const *numbers,
                              hb_error *error);

/* What has been set, for the functions above. The caller may fill in more. */
hb_game_options *hb_options_for_game(hb_options *options);
hb_policy_options *hb_options_for_search(hb_options *options);

#ifdef __cplusplus
}
#endif

#endif
