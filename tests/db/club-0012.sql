BEGIN TRANSACTION;
CREATE TABLE accounts (
	platform VARCHAR NOT NULL, 
	external_id VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	shown_as VARCHAR NOT NULL, 
	handle VARCHAR, 
	CONSTRAINT pk_accounts PRIMARY KEY (platform, external_id), 
	CONSTRAINT fk_accounts_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "accounts" VALUES('discord','ada',1,'Ada',NULL);
INSERT INTO "accounts" VALUES('discord','ben',2,'Ben',NULL);
INSERT INTO "accounts" VALUES('discord','cem',3,'Cem',NULL);
INSERT INTO "accounts" VALUES('telegram','555',3,'Tim',NULL);
INSERT INTO "accounts" VALUES('discord','dee',6,'Dee',NULL);
INSERT INTO "accounts" VALUES('telegram','556',7,'Uma',NULL);
INSERT INTO "accounts" VALUES('discord','hal',8,'Hal',NULL);
INSERT INTO "accounts" VALUES('telegram','557',9,'Gus','gus');
INSERT INTO "accounts" VALUES('discord','fay',10,'Fay',NULL);
INSERT INTO "accounts" VALUES('discord','pia',12,'Pia',NULL);
INSERT INTO "accounts" VALUES('discord','kim',14,'Kim',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE archive_files (
	archive_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	outcome VARCHAR, 
	refusal JSON, 
	data BLOB, 
	CONSTRAINT pk_archive_files PRIMARY KEY (archive_id, number), 
	CONSTRAINT fk_archive_files_archive_id FOREIGN KEY(archive_id) REFERENCES archives (id)
);
INSERT INTO "archive_files" VALUES(1,0,'notes.txt','refused','["That is not a match file: it has no line such as \"5 point match\".", {}]',NULL);
INSERT INTO "archive_files" VALUES(1,1,'one.mat','reviewed',NULL,NULL);
CREATE TABLE archives (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	variant VARCHAR NOT NULL, 
	stage VARCHAR NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	CONSTRAINT fk_archives_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_archives_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "archives" VALUES(1,1,1,NULL,'backgammon','done',1800000611.0);
CREATE TABLE bans (
	community_id INTEGER NOT NULL, 
	digest BLOB NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (community_id, digest), 
	CONSTRAINT fk_bans_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "bans" VALUES(1,X'1B2A1E3614CBC8F1F7D0B44A11A856B318781B1FF5C6AB6FDA06646D94A95E18');
CREATE TABLE boards (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	purpose VARCHAR NOT NULL, 
	viewpoint INTEGER, 
	message_id VARCHAR, 
	wants_thread BOOLEAN NOT NULL, 
	wanted INTEGER NOT NULL, 
	needed INTEGER NOT NULL, 
	lowered INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	behind_since DOUBLE, topic_closed BOOLEAN DEFAULT 0 NOT NULL, is_over BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'offer',NULL,'1',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(2,1,1,NULL,'table',NULL,'13',0,15,15,14,15,NULL,0,1);
INSERT INTO "boards" VALUES(3,2,1,NULL,'offer',NULL,'15',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(4,2,1,NULL,'table',NULL,'16',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(5,3,1,NULL,'offer',NULL,'18',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(6,3,1,NULL,'table',NULL,'19',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(7,4,1,NULL,'offer',NULL,'21',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(8,4,1,NULL,'table',NULL,'22',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(9,5,1,NULL,'offer',NULL,'24',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(10,5,2,NULL,'offer',1,'26',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(11,5,1,NULL,'table',0,'25',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(12,5,2,NULL,'table',1,'27',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(13,6,1,NULL,'offer',NULL,'30',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(14,6,1,NULL,'table',NULL,'31',0,5,5,0,5,NULL,0,1);
INSERT INTO "boards" VALUES(15,7,1,NULL,'offer',NULL,'51',0,2,2,2,2,NULL,0,0);
INSERT INTO "boards" VALUES(16,8,1,NULL,'offer',NULL,'37',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(17,9,1,NULL,'offer',NULL,'38',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(18,10,1,NULL,'offer',NULL,'39',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(19,11,4,NULL,'offer',NULL,'40',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(20,12,4,NULL,'offer',0,'54',0,2,2,2,2,NULL,0,0);
INSERT INTO "boards" VALUES(21,12,5,NULL,'offer',1,'52',0,2,2,2,2,NULL,0,0);
INSERT INTO "boards" VALUES(22,13,3,NULL,'offer',NULL,'53',0,2,2,2,2,NULL,0,0);
INSERT INTO "boards" VALUES(23,14,6,NULL,'offer',NULL,NULL,0,2,2,2,0,1800000611.0,0,0);
INSERT INTO "boards" VALUES(24,15,1,NULL,'offer',NULL,'55',0,2,2,2,2,NULL,0,0);
INSERT INTO "boards" VALUES(25,16,8,NULL,'offer',NULL,'47',0,3,3,0,3,NULL,0,0);
INSERT INTO "boards" VALUES(26,16,8,NULL,'table',NULL,'48',0,7,7,7,3,1800000611.0,0,0);
INSERT INTO "boards" VALUES(27,17,11,NULL,'offer',0,'74',0,1,1,0,1,NULL,0,0);
INSERT INTO "boards" VALUES(28,17,10,NULL,'offer',1,'76',0,1,1,0,1,NULL,0,0);
INSERT INTO "boards" VALUES(29,18,10,NULL,'offer',NULL,'78',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(30,19,10,NULL,'offer',NULL,'79',0,2,2,0,2,NULL,0,1);
INSERT INTO "boards" VALUES(31,20,10,NULL,'offer',NULL,'80',0,1,1,0,1,NULL,0,0);
INSERT INTO "boards" VALUES(32,21,12,NULL,'offer',NULL,'82',0,3,3,0,3,NULL,0,0);
INSERT INTO "boards" VALUES(33,21,12,NULL,'table',0,'87',0,9,9,8,9,NULL,0,0);
INSERT INTO "boards" VALUES(34,24,14,'7','offer',NULL,'88',0,3,3,0,3,NULL,0,1);
INSERT INTO "boards" VALUES(35,24,14,'7','table',NULL,'89',0,5,5,0,4,1800000621.0,0,1);
INSERT INTO "boards" VALUES(36,25,3,NULL,'offer',NULL,'90',0,3,3,0,3,NULL,0,0);
INSERT INTO "boards" VALUES(37,25,3,NULL,'table',0,'91',0,2,2,0,3,NULL,0,0);
INSERT INTO "boards" VALUES(38,26,1,NULL,'offer',NULL,'92',0,3,3,0,3,NULL,0,0);
INSERT INTO "boards" VALUES(39,26,1,NULL,'table',NULL,'96',0,6,5,6,6,NULL,0,0);
CREATE TABLE cards (
	kind VARCHAR NOT NULL, 
	subject INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	message_id VARCHAR NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (kind, subject, chat_id), 
	CONSTRAINT fk_cards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "cards" VALUES('signup',2,11,'60');
INSERT INTO "cards" VALUES('signup',2,10,'61');
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform VARCHAR NOT NULL, 
	external_id VARCHAR NOT NULL, 
	community_id INTEGER, 
	owner_id INTEGER, 
	lost BOOLEAN NOT NULL, parent VARCHAR, refusals INTEGER DEFAULT '0' NOT NULL, retry_at DOUBLE, text_until DOUBLE, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT fk_chats_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_chats_owner_id FOREIGN KEY(owner_id) REFERENCES players (id), 
	CONSTRAINT uq_chats_platform_external_id UNIQUE (platform, external_id)
);
INSERT INTO "chats" VALUES(1,'discord','group',1,NULL,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(2,'telegram','555',NULL,3,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(3,'discord','cem',NULL,3,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(4,'discord','ada',NULL,1,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(5,'discord','ben',NULL,2,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(6,'discord','closed',1,NULL,1,NULL,3,1800000625.0,NULL);
INSERT INTO "chats" VALUES(7,'discord','dee',NULL,6,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(8,'discord','removed',2,NULL,1,NULL,3,1800000625.0,NULL);
INSERT INTO "chats" VALUES(9,'telegram','556',NULL,7,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(10,'discord','pub',3,NULL,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(11,'telegram','-100',4,NULL,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(12,'discord','pia',NULL,12,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(13,'discord','cafe',5,NULL,0,NULL,0,NULL,NULL);
INSERT INTO "chats" VALUES(14,'discord','forum',6,NULL,0,NULL,0,NULL,NULL);
CREATE TABLE claims (
	upload_id INTEGER NOT NULL, 
	names JSON NOT NULL, 
	is_answered BOOLEAN NOT NULL, 
	seat INTEGER, 
	needs_puzzles BOOLEAN DEFAULT 0 NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	length INTEGER NOT NULL, 
	variant VARCHAR NOT NULL, 
	played_at DOUBLE NOT NULL, 
	breakdowns JSON NOT NULL, 
	CONSTRAINT pk_claims PRIMARY KEY (upload_id), 
	CONSTRAINT fk_claims_upload_id FOREIGN KEY(upload_id) REFERENCES uploads (id)
);
INSERT INTO "claims" VALUES(1,'["Left", "Right"]',1,1,0,'b8cf7f47568a2972f53588e6',4,'backgammon',1800000611.0,'[{"checker": [0.01763, 2], "cube": [0, 0], "stages": {"opening": [0.01763, 2]}, "topics": {}}, {"checker": [0.33648, 2], "cube": [0, 0], "stages": {"opening": [0.33648, 2]}, "topics": {"anchors": [0.23985, 1], "back_checkers": [0.09663000000000001, 1]}}]');
INSERT INTO "claims" VALUES(2,'["Zo\u00eb", "Yan"]',0,NULL,0,'7a048583f46595ae97a4a086',4,'backgammon',1800000611.0,'[{"checker": [0.23699, 2], "cube": [0, 0], "stages": {"opening": [0.23699, 2]}, "topics": {"safety": [0.0325, 1], "hitting": [0.20449, 1]}}, {"checker": [0.20972, 2], "cube": [0, 0], "stages": {"opening": [0.20972, 2]}, "topics": {"points": [0.11902, 1], "safety": [0.09069999999999999, 1]}}]');
CREATE TABLE club_codes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	code VARCHAR NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	expires_at DOUBLE NOT NULL, 
	joining_chat_id INTEGER, 
	joining_topic VARCHAR, 
	joining_player_id INTEGER, 
	CONSTRAINT uq_club_codes_code UNIQUE (code), 
	CONSTRAINT fk_club_codes_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_club_codes_joining_chat_id FOREIGN KEY(joining_chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_club_codes_joining_player_id FOREIGN KEY(joining_player_id) REFERENCES players (id)
);
INSERT INTO "club_codes" VALUES(2,'KST26VA8PBZT',10,NULL,1800004221.0,NULL,NULL,NULL);
CREATE TABLE club_members (
	community_id INTEGER NOT NULL, 
	club_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	joined_in INTEGER NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	CONSTRAINT pk_club_members PRIMARY KEY (community_id), 
	CONSTRAINT fk_club_members_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_club_members_club_id FOREIGN KEY(club_id) REFERENCES communities (id), 
	CONSTRAINT fk_club_members_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "club_members" VALUES(3,3,10,NULL,1,0.0);
INSERT INTO "club_members" VALUES(4,3,11,NULL,1,1800000621.0);
CREATE TABLE communities (
	id INTEGER NOT NULL, 
	platform VARCHAR NOT NULL, 
	external_id VARCHAR NOT NULL, 
	settings JSON, 
	season INTEGER NOT NULL, 
	CONSTRAINT pk_communities PRIMARY KEY (id), 
	CONSTRAINT uq_communities_platform_external_id UNIQUE (platform, external_id)
);
INSERT INTO "communities" VALUES(1,'discord','server',NULL,1);
INSERT INTO "communities" VALUES(2,'discord','lost server',NULL,1);
INSERT INTO "communities" VALUES(3,'discord','pub server','{"timezone": "Europe/Istanbul"}',2);
INSERT INTO "communities" VALUES(4,'telegram','-100',NULL,1);
INSERT INTO "communities" VALUES(5,'discord','cafe server',NULL,1);
INSERT INTO "communities" VALUES(6,'discord','other server',NULL,1);
CREATE TABLE daily_answers (
	puzzle_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	is_right BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_answers PRIMARY KEY (puzzle_id, player_id), 
	CONSTRAINT fk_daily_answers_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES daily_puzzles (id), 
	CONSTRAINT fk_daily_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "daily_answers" VALUES(1,8,0,1,1800000621.0);
CREATE TABLE daily_puzzles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	community_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	data JSON, 
	CONSTRAINT uq_daily_puzzles_community_id_number UNIQUE (community_id, number), 
	CONSTRAINT fk_daily_puzzles_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "daily_puzzles" VALUES(1,3,1,1800000621.0,1800115200.0,1,'{"rules": {"variant": "tavla", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 2, 2, 4, 0, 4, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], "theirs": [0, 2, 3, 2, 3, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0], "mover": 0, "roll": [4, 3], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 42, "throws": 44, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[20, 17, 3, 0], [17, 13, 4, 0]], 0.56908, [0.7727, 0.0271, 0.0, 0.004, 0.0]], [[[20, 17, 3, 0], [5, 1, 4, 0]], 0.52884, [0.7492, 0.0369, 0.0, 0.0073, 0.0]], [[[5, 2, 3, 0], [20, 16, 4, 0]], 0.52849, [0.7425, 0.0495, 0.0, 0.0071, 0.0]], [[[5, 2, 3, 0], [5, 1, 4, 0]], 0.13135, [0.5555, 0.0296, 0.0, 0.0099, 0.0]]], "cube": null, "tempting": 1, "positions": "bbf538193bc3cbf5 9a3b5c50629e5b50 76f797bc06881eb3 af6a63450ede47bb 63eeb3729d5c491f"}');
CREATE TABLE daily_schedules (
	community_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	language VARCHAR NOT NULL, 
	variant VARCHAR NOT NULL, 
	minute INTEGER NOT NULL, 
	prepared JSON, 
	CONSTRAINT pk_daily_schedules PRIMARY KEY (community_id), 
	CONSTRAINT fk_daily_schedules_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_daily_schedules_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "daily_schedules" VALUES(3,10,NULL,'en','tavla',1140,'{"rules": {"variant": "tavla", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 2, 0, 2, 2, 3, 1, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0], "theirs": [0, 0, 0, 2, 2, 0, 3, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], "mover": 0, "roll": [5, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 8, "throws": 10, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[13, 8, 5, 0], [8, 7, 1, 0]], 0.30465, [0.5814, 0.2609, 0.0, 0.1228, 0.0]], [[[7, 6, 1, 0], [6, 1, 5, 1]], 0.18804, [0.5307, 0.2553, 0.0, 0.1318, 0.0]], [[[24, 23, 1, 0], [6, 1, 5, 1]], 0.08427, [0.498, 0.2256, 0.0, 0.1396, 0.0]], [[[2, 1, 1, 1], [6, 1, 5, 0]], 0.04997, [0.4869, 0.2308, 0.0, 0.1565, 0.0]]], "cube": null, "tempting": 1, "positions": "6abc38ac82fe0939 f2ca366b737bfde9 75a54fbaca7b5652 1c9a7a3cc9c91e92 74227bfe6d1a6c66"}');
CREATE TABLE digests (
	community_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	language VARCHAR NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_digests PRIMARY KEY (community_id), 
	CONSTRAINT fk_digests_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_digests_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "digests" VALUES(3,10,NULL,'en',1799647200.0,1799647200.0);
CREATE TABLE ended_seasons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	community_id INTEGER NOT NULL, 
	season INTEGER NOT NULL, 
	language VARCHAR NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT fk_ended_seasons_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "ended_seasons" VALUES(1,3,1,'en',0.0,1800000621.0);
CREATE TABLE entrants (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	seed INTEGER, 
	has_left BOOLEAN NOT NULL, chat_id INTEGER CONSTRAINT fk_entrants_chat_id REFERENCES chats (id), topic VARCHAR, division INTEGER, is_checked_in BOOLEAN DEFAULT 0 NOT NULL, active_at DOUBLE, 
	CONSTRAINT pk_entrants PRIMARY KEY (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "entrants" VALUES(1,1,1,2,0,NULL,NULL,NULL,0,1800000010.0);
INSERT INTO "entrants" VALUES(2,1,2,3,0,NULL,NULL,NULL,0,1800000010.0);
INSERT INTO "entrants" VALUES(3,1,3,1,0,NULL,NULL,NULL,0,1800000010.0);
INSERT INTO "entrants" VALUES(4,2,8,NULL,0,NULL,NULL,NULL,0,1800000621.0);
INSERT INTO "entrants" VALUES(5,2,10,NULL,0,NULL,NULL,NULL,0,1800000621.0);
INSERT INTO "entrants" VALUES(6,2,9,NULL,0,11,NULL,NULL,0,1800000621.0);
INSERT INTO "entrants" VALUES(7,3,8,1,0,NULL,NULL,1,0,1800000621.0);
INSERT INTO "entrants" VALUES(8,3,10,2,0,NULL,NULL,1,0,1800000621.0);
INSERT INTO "entrants" VALUES(9,3,9,3,0,11,NULL,1,0,1800000621.0);
INSERT INTO "entrants" VALUES(10,4,8,1,0,NULL,NULL,NULL,0,1800000621.0);
INSERT INTO "entrants" VALUES(11,4,10,2,0,NULL,NULL,NULL,0,1800000621.0);
INSERT INTO "entrants" VALUES(12,4,9,3,0,11,NULL,NULL,0,1800000621.0);
CREATE TABLE event_log (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	act VARCHAR NOT NULL, 
	actor_id INTEGER, 
	player_id INTEGER, 
	other_id INTEGER, 
	number INTEGER, 
	CONSTRAINT pk_event_log PRIMARY KEY (id), 
	CONSTRAINT fk_event_log_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_event_log_actor_id FOREIGN KEY(actor_id) REFERENCES players (id), 
	CONSTRAINT fk_event_log_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_event_log_other_id FOREIGN KEY(other_id) REFERENCES players (id)
);
INSERT INTO "event_log" VALUES(1,1,1800000010.0,'started',1,NULL,NULL,NULL);
INSERT INTO "event_log" VALUES(2,2,1800000621.0,'scheduled',8,NULL,NULL,30000480);
INSERT INTO "event_log" VALUES(3,3,1800000621.0,'started',8,NULL,NULL,NULL);
INSERT INTO "event_log" VALUES(4,4,1800000621.0,'challenged',NULL,9,8,30010090);
CREATE TABLE events (
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "events" VALUES(1,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(1,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(1,3,1800000000.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[6, 5, 1, 0], [5, 2, 3, 0]], "automatic": false}');
INSERT INTO "events" VALUES(1,4,1800000000.0,'{"kind": "double", "seat": 1, "value": 2}');
INSERT INTO "events" VALUES(1,5,1800000000.0,'{"kind": "beaver", "seat": 0, "value": 4}');
INSERT INTO "events" VALUES(1,6,1800000000.0,'{"kind": "roll", "seat": 1, "roll": [6, 5]}');
INSERT INTO "events" VALUES(1,7,1800000000.0,'{"kind": "offer", "seat": 1, "margin": 1}');
INSERT INTO "events" VALUES(1,8,1800000000.0,'{"kind": "decline", "seat": 0}');
INSERT INTO "events" VALUES(1,9,1800000000.0,'{"kind": "play", "seat": 1, "roll": [6, 5], "steps": [[8, 2, 6, 0], [8, 3, 5, 0]], "automatic": false}');
INSERT INTO "events" VALUES(1,10,1800000000.0,'{"kind": "double", "seat": 0, "value": 8}');
INSERT INTO "events" VALUES(1,11,1800000000.0,'{"kind": "take", "seat": 1}');
INSERT INTO "events" VALUES(1,12,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [4, 2]}');
INSERT INTO "events" VALUES(1,13,1800000000.0,'{"kind": "play", "seat": 0, "roll": [4, 2], "steps": [[13, 9, 4, 0], [13, 11, 2, 0]], "automatic": false}');
INSERT INTO "events" VALUES(1,14,1800000000.0,'{"kind": "double", "seat": 1, "value": 16}');
INSERT INTO "events" VALUES(1,15,1800000000.0,'{"kind": "drop", "seat": 0}');
INSERT INTO "events" VALUES(1,16,1800000000.0,'{"kind": "win", "seat": 1, "points": 8, "margin": 1, "victory": "dropped"}');
INSERT INTO "events" VALUES(1,17,1800000000.0,'{"kind": "game", "seat": 0, "number": 2, "score": [0, 8], "crawford": false, "throws": [[6, 1]]}');
INSERT INTO "events" VALUES(1,18,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [6, 1]}');
INSERT INTO "events" VALUES(1,19,1800000000.0,'{"kind": "end", "winner": 1, "cause": "stopped"}');
INSERT INTO "events" VALUES(2,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(2,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(2,3,1800000000.0,'{"kind": "end", "winner": 0, "cause": "gave_up"}');
INSERT INTO "events" VALUES(3,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(3,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(3,3,1800000000.0,'{"kind": "end", "winner": 0, "cause": "gave_up"}');
INSERT INTO "events" VALUES(4,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(4,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(4,3,1800000000.0,'{"kind": "end", "winner": 0, "cause": "gave_up"}');
INSERT INTO "events" VALUES(5,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(5,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(5,3,1800000000.0,'{"kind": "end", "winner": 1, "cause": "gave_up"}');
INSERT INTO "events" VALUES(6,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(6,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(6,3,1800000005.0,'{"kind": "end", "winner": null, "cause": "no_show"}');
INSERT INTO "events" VALUES(16,1,1800000611.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(16,2,1800000611.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(16,3,1800000611.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[8, 5, 3, 0], [6, 5, 1, 0]], "automatic": false}');
INSERT INTO "events" VALUES(21,1,1800000621.0,'{"kind": "game", "seat": 1, "number": 1, "score": [0, 0], "crawford": false, "throws": [], "start": {"mine": [13, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "theirs": [14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "cube": 1, "cube_owner": null, "turns": 8, "is_given": true}}');
INSERT INTO "events" VALUES(21,2,1800000621.0,'{"kind": "double", "seat": 1, "value": 2}');
INSERT INTO "events" VALUES(24,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(24,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [6, 5]}');
INSERT INTO "events" VALUES(24,3,1800000621.0,'{"kind": "play", "seat": 0, "roll": [6, 5], "steps": [[24, 19, 5, 0], [19, 13, 6, 0]], "automatic": true}');
INSERT INTO "events" VALUES(24,4,1800000621.0,'{"kind": "roll", "seat": 1, "roll": [4, 2]}');
INSERT INTO "events" VALUES(24,5,1800000621.0,'{"kind": "play", "seat": 1, "roll": [4, 2], "steps": [[24, 22, 2, 0], [22, 18, 4, 0]], "automatic": true}');
INSERT INTO "events" VALUES(24,6,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [2, 1]}');
INSERT INTO "events" VALUES(25,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(25,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(26,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(26,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(26,3,1800000621.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[8, 5, 3, 0], [6, 5, 1, 0]], "automatic": false}');
INSERT INTO "events" VALUES(26,4,1800000621.0,'{"kind": "roll", "seat": 1, "roll": [6, 5]}');
INSERT INTO "events" VALUES(24,7,1800000621.0,'{"kind": "play", "seat": 0, "roll": [6, 5], "steps": [[1, 0, 5, 0]], "automatic": false}');
INSERT INTO "events" VALUES(24,8,1800000621.0,'{"kind": "win", "seat": 0, "points": 1, "margin": 1, "victory": "borne_off"}');
INSERT INTO "events" VALUES(24,9,1800000621.0,'{"kind": "end", "winner": 0, "cause": "score"}');
CREATE TABLE guests (
	player_id INTEGER NOT NULL, 
	community_id INTEGER NOT NULL, check_at DOUBLE, 
	CONSTRAINT pk_guests PRIMARY KEY (player_id), 
	CONSTRAINT fk_guests_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_guests_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "guests" VALUES(11,3,NULL);
INSERT INTO "guests" VALUES(15,5,NULL);
INSERT INTO "guests" VALUES(17,5,NULL);
CREATE TABLE heartbeats (
	platform VARCHAR NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (platform)
);
INSERT INTO "heartbeats" VALUES('discord',1800000621.0);
INSERT INTO "heartbeats" VALUES('telegram',1800000621.0);
CREATE TABLE import_steps (
	import_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_import_steps PRIMARY KEY (import_id, number), 
	CONSTRAINT fk_import_steps_import_id FOREIGN KEY(import_id) REFERENCES running_imports (id)
);
INSERT INTO "import_steps" VALUES(2,0,X'789CAB564A2F4D2D2E2956B2528856F2CF49548AD551502A4A2D2ECD818881B8A979254599A9106E2D00874F0F9A');
INSERT INTO "import_steps" VALUES(2,1,X'789C6D91EB6E83300C855F05E537AB08049AEE552A840C352D6B0855127A11EABBCF2E5463D31092E5CF8763634FE238A20F5E7C46FB328E84433F9A39DDCB384AE26812EDE07A0884240B46835C9EC4155C0796B9A8A1391FA1EF072B4862D01EC369D1370E6E6470A034B811899C0663C03268C178263DDCAB66AC9150A128FF8266A81F2B418D7045E75724B8EE320FF276ED4245AE951BED0F34E043E5A8DFEACB0B785FD56668CE6FF8E4311730098FCD600FEC5C242C47C77FE8035EC4BC1F74579E948B6D77476AF98BDDC0595FB59DF361DDC041C0F512C057D0CC68BF8CF60AF311E0F0F8AFE003B950C18EC690A9D4093F452A37D49961C92AB4B41D9C6F489CAE20938D94AAD8EA6C97E7BAC8A52696FFA571C427E7AB97AFCB7360037A3F489B6C552A77854E9344C96DC60EC96EA395CE32A972A5745ACC0EDCB35C42F9FC069819B1C2');
CREATE TABLE inline_invitations (
	code VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	platform VARCHAR NOT NULL, 
	terms JSON NOT NULL, 
	seed BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT pk_inline_invitations PRIMARY KEY (code), 
	CONSTRAINT fk_inline_invitations_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "inline_invitations" VALUES('3GW7SKCZAP56',7,'telegram','{"format": 1, "rules": {"variant": "tavla", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}',X'515B62DEF20EDD4FB28DCE4F49BBAF09AE99B727A13E6E95518907CBC7B68DF0',1800004221.0);
CREATE TABLE judgements (
	match_id INTEGER NOT NULL, 
	up_to INTEGER NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_judgements PRIMARY KEY (match_id, up_to), 
	CONSTRAINT fk_judgements_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "judgements" VALUES(16,3,'[{"rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.2383, [0.5563, 0.1753, 0.0088, 0.1169, 0.0064]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.01199, [0.4961, 0.1401, 0.0071, 0.14, 0.0076]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02172, [0.4927, 0.1446, 0.007, 0.1429, 0.0087]]], "cube": null, "played": [[8, 5, 3, 0], [6, 5, 1, 0]], "counts": true, "luck": 0.2383, "swing": 0.01843, "chance": 0.5184, "topic": null}]');
INSERT INTO "judgements" VALUES(24,6,'[{"rules": {"variant": "narde", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 0], "theirs": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 0], "mover": 0, "roll": [6, 5], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "deep_network", "options": [[[[24, 19, 5, 0], [19, 13, 6, 0]], 0.23224, [0.6161, 0.1859, 0.0682, 0.0692, 0.0193]]], "cube": null, "played": [[24, 19, 5, 0], [19, 13, 6, 0]], "counts": false, "luck": 0.04884, "swing": 0.02442, "chance": 0.6161, "topic": null}, {"rules": {"variant": "narde", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 0], "theirs": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 14, 0], "mover": 1, "roll": [4, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "deep_network", "options": [[[[24, 22, 2, 0], [22, 18, 4, 0]], -0.28358, [0.3582, 0.0576, 0.0147, 0.1898, 0.0692]]], "cube": null, "played": [[24, 22, 2, 0], [22, 18, 4, 0]], "counts": false, "luck": -0.04833, "swing": -0.02416, "chance": 0.6418, "topic": null}]');
INSERT INTO "judgements" VALUES(26,4,'[{"rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.23991, [0.5563, 0.1753, 0.0088, 0.1169, 0.0064]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.01207, [0.4961, 0.1401, 0.0071, 0.14, 0.0076]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02187, [0.4927, 0.1446, 0.007, 0.1429, 0.0087]]], "cube": null, "played": [[8, 5, 3, 0], [6, 5, 1, 0]], "counts": true, "luck": 0.23991, "swing": 0.01502, "chance": 0.515, "topic": null}]');
CREATE TABLE keys (
	name VARCHAR NOT NULL, 
	value BLOB NOT NULL, 
	CONSTRAINT pk_keys PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('bans',X'14C98C2BC701552B5F8797983C119606B8E8A845FEE698696710642B0C5F1F7D');
INSERT INTO "keys" VALUES('start link',X'68747470733A2F2F742E6D652F7368657368626573685F626F743F73746172743D');
INSERT INTO "keys" VALUES('last import',X'BC6455AA48703FDE');
CREATE TABLE ladder_challenges (
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	is_answered BOOLEAN NOT NULL, 
	is_settled BOOLEAN NOT NULL, 
	winner_id INTEGER, 
	climbed_from INTEGER, 
	CONSTRAINT pk_ladder_challenges PRIMARY KEY (tournament_id, round), 
	CONSTRAINT fk_ladder_challenges_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_ladder_challenges_winner_id FOREIGN KEY(winner_id) REFERENCES entrants (id)
);
INSERT INTO "ladder_challenges" VALUES(4,1,1800605421.0,0,0,NULL,NULL);
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	rating_id INTEGER NOT NULL, 
	match_id INTEGER, 
	seat INTEGER, 
	kind VARCHAR NOT NULL, 
	absorbed BOOLEAN NOT NULL, 
	change DOUBLE NOT NULL, 
	points_after DOUBLE NOT NULL, 
	at DOUBLE NOT NULL, against_newcomer BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id), 
	CONSTRAINT fk_ledger_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_ledger_rating_id FOREIGN KEY(rating_id) REFERENCES ratings (id), 
	CONSTRAINT uq_ledger_match_id_rating_id_seat_kind UNIQUE (match_id, rating_id, seat, kind)
);
INSERT INTO "ledger" VALUES(1,1,2,0,'result',0,1.73205080756887710435e+01,1.51732050807568884915e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(2,2,2,1,'result',0,-1.73205080756887710435e+01,1.48267949192431115084e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(3,3,2,0,'result',0,1.73205080756887710435e+01,1.51732050807568884915e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(4,4,2,1,'result',0,-1.73205080756887710435e+01,1.48267949192431115084e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(5,1,3,0,'result',0,1.69192946901849339269e+01,1.53423980276587371921e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(6,5,3,1,'result',0,-1.7021423229562305579e+01,1.48297857677043771213e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(7,3,3,0,'result',0,1.69192946901849339269e+01,1.53423980276587371921e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(8,6,3,1,'result',0,-1.7021423229562305579e+01,1.48297857677043771213e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(9,5,4,0,'result',0,1.75087428465941314921e+01,1.50048731961703174422e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(10,7,4,1,'result',0,-1.76144294231329325839e+01,1.48238557057686716686e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(11,6,4,0,'result',0,1.75087428465941314921e+01,1.50048731961703174422e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(12,8,4,1,'result',0,-1.76144294231329325839e+01,1.48238557057686716686e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(13,1,3,0,'void',0,-1.69192946901849339269e+01,1.51732050807568884915e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(14,5,3,1,'void',0,1.7021423229562305579e+01,1.51750874284659403208e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(15,6,5,1,'result',1,9.90029844452949880917e+00,1.50990029844452942594e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(16,4,5,0,'result',0,-9.84089665386232148591e+00,1.47283859527044887725e+03,1800000000.0,1);
INSERT INTO "ledger" VALUES(17,6,NULL,NULL,'link',1,-9.90029844452942597854e+00,1.50048731961703174422e+03,1800000000.0,0);
INSERT INTO "ledger" VALUES(18,10,18,0,'result',0,10.0,1510.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(19,9,18,1,'result',0,-10.0,1490.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(20,10,19,0,'result',0,2.60024826887524156408e+01,1.53600248268875247958e+03,1800000621.0,0);
INSERT INTO "ledger" VALUES(21,11,19,1,'result',0,-2.60545918724974079339e+01,1.47394540812750256004e+03,1800000621.0,0);
INSERT INTO "ledger" VALUES(22,12,22,0,'result',0,10.0,1510.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(23,13,22,1,'result',0,-10.0,1490.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(24,12,23,0,'result',0,9.92255113648677422588e+00,1.51992255113648684532e+03,1800000621.0,0);
INSERT INTO "ledger" VALUES(25,14,23,1,'result',0,-9.94243600850378150823e+00,1.49005756399149618123e+03,1800000621.0,0);
INSERT INTO "ledger" VALUES(26,15,24,0,'result',0,10.0,1510.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(27,16,24,1,'result',0,-10.0,1490.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(28,17,24,0,'result',0,10.0,1510.0,1800000621.0,1);
INSERT INTO "ledger" VALUES(29,18,24,1,'result',0,-10.0,1490.0,1800000621.0,1);
CREATE TABLE "link_codes" (
	code VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	claimant_id INTEGER, 
	CONSTRAINT pk_link_codes PRIMARY KEY (code), 
	CONSTRAINT fk_link_codes_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_link_codes_claimant_id FOREIGN KEY(claimant_id) REFERENCES players (id)
);
INSERT INTO "link_codes" VALUES('SXMDE9YKV4N4',2,1800001211.0,NULL);
CREATE TABLE link_keys (
	player_id INTEGER NOT NULL, 
	secret BLOB NOT NULL, 
	CONSTRAINT pk_link_keys PRIMARY KEY (player_id), 
	CONSTRAINT fk_link_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "link_keys" VALUES(1,X'AFC6BA3DA677E70F6C275EC89DA8B7521847157BC5954B02DB18D80847E4B895');
CREATE TABLE matches (
	id INTEGER NOT NULL, 
	community_id INTEGER, 
	status VARCHAR NOT NULL, 
	offer VARCHAR NOT NULL, 
	code VARCHAR, 
	snapshot JSON NOT NULL, 
	draft JSON NOT NULL, 
	seed BLOB NOT NULL, 
	salt VARCHAR NOT NULL, 
	invited_handle VARCHAR, 
	rematch_of INTEGER, 
	decision INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	event_count INTEGER NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	allowance DOUBLE, 
	deadline DOUBLE, 
	warned BOOLEAN NOT NULL, 
	reserves JSON, 
	clock_platform VARCHAR, 
	clock_since DOUBLE, 
	wake_at DOUBLE, 
	winner INTEGER, 
	created_at DOUBLE NOT NULL, 
	ended_at DOUBLE, level VARCHAR, engine VARCHAR, awaits_computer BOOLEAN DEFAULT 0 NOT NULL, judged INTEGER DEFAULT '0' NOT NULL, failed_moves INTEGER DEFAULT '0' NOT NULL, adjournment JSON, earlier_seeds JSON, forgiven JSON, away_until JSON, on_page JSON, report JSON, practice JSON, 
	CONSTRAINT pk_matches PRIMARY KEY (id), 
	CONSTRAINT fk_matches_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_matches_rematch_of FOREIGN KEY(rematch_of) REFERENCES matches (id), 
	CONSTRAINT uq_matches_code UNIQUE (code)
);
INSERT INTO "matches" VALUES(1,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": false, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 8], "game": 2, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [6, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [1, "stopped"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 15, "warning_repeated": false}',X'9471016464FA50E88930E74475C5CF3A02B9F6D14130A722837C9CE25A989AE5','2',NULL,NULL,11,15,19,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,1,1800000000.0,1800000000.0,NULL,NULL,0,19,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'ABC3757A7AE864B8E7C9D11EFEC8B36C982975C7BDC198BEE98D9D035D642B5A','17',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(3,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'B5D613C281B19ABFDC5BBCF4CD36855D7AF0E73DE77FE162104B98180909AE15','20',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(4,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'EBD7B1FBED6A2112FB4E1B0E76926E39C3E80B510A571137ED886D50794FC50D','23',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(5,NULL,'finished','invitation','YCNSA0BH3TH2','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [1, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'DA9C2EC048F2347F250A678076124500C2BAE1EC6B327A8C896020E59DAB4C26','29',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,1,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(6,1,'aborted','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 5, "per": "decision", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [null, "no_show"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'E7AECE99109BA1F445ABD5CCB557AFED0E56B7E8903A1E4668C678F7825DFF65','35',NULL,NULL,2,5,3,1800000005.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000000.0,1800000005.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(7,1,'offered','round',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'6FA64C6DA2ABA47E2964D0F0FAF3F0035B43B58EAAB6940DBD40846C14A558D5','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null','discord',1800000621.0,1800087021.0,NULL,1800000010.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(8,1,'withdrawn','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'BFA7659F6A08F5BB21F95F7A54C2A86A6DC1A474495622509C02FAA3D0D059A0','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000010.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(9,1,'declined','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'8B90D62FEAE341F5FFFBACE762C998925FBABDEEC6ED3F853B5E55F389B16251','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000010.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(10,1,'expired','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 9, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'80B69C3EF9125C8DD05638E60CA77270D8783B3609717DB26D2601F376290681','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000610.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(11,NULL,'paired','seek',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'4472E68CAD9CE90FE4DAF81314661552AED372F1A736A5FB51D5719B079FDA4C','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000611.0,1800000611.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(12,NULL,'offered','pairing',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'411943D184540393A86273CD2697F0994AB2DCA4B491CB632ED89D4CD3FC810A','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(13,NULL,'offered','seek',NULL,'{"format": 1, "rules": {"variant": "tavla", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'B13EE1830214D425F4FE9C6829A9C3129D24D252F7A2C54D24B8113BA223D72E','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800000626.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(14,1,'offered','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'68766B3D2CDE49EFA3ADE09AC21EF7D06169508BA6ABC354CC7FE78A1DACE6C2','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(15,1,'offered','challenge',NULL,'{"format": 1, "rules": {"variant": "nackgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'CA5C45288B7AA12ABC6E0C3ACF528FD23F017325ED15197CF17F5383F66C14DA','','dee_plays',NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(16,2,'running','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 7, "warning_repeated": false}',X'5C51F76E956471B50FCDB5446580A301C948AB3ABB7E19D9714C2036F98C95E6','',NULL,NULL,100002,7,3,1800000621.0,60.0,NULL,0,'[0.0, 0.0]','discord',1800000617.0,1800605417.0,NULL,1800000611.0,NULL,NULL,NULL,0,3,0,'{"since": 1800000617.0, "told": [true, true], "came_back": [false, false], "is_over": false, "number": 1}','[{"seed": "a0e2409c144eae4eeebf7e2e61d874520d2fc8668dc86c1e4466842b6383593f", "salt": "63", "game": 1, "throws": 1}]',NULL,'[null, 1801210211.0]',NULL,NULL,NULL);
INSERT INTO "matches" VALUES(17,3,'offered','fixture',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'237EB8BE72291C85789979C7796BFAF150B5775F03132A4CF0B7BFB7FBC27373','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087021.0,NULL,1800000621.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(18,3,'recorded','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'D58E0BA1BD6485BE4CC5CA1FFE5DD378A7A3C3BA2A54C4490A497B637DD9C78D','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": [1, 0], "is_imported": false, "is_void": false, "event": 3, "round": 1}',NULL);
INSERT INTO "matches" VALUES(19,3,'recorded','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'35326CDF021963C6F44D627254979E5571A4630333F81DAA7242487870B79916','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": [7, 3], "is_imported": false, "is_void": false, "event": null, "round": null}',NULL);
INSERT INTO "matches" VALUES(20,3,'offered','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'F1B5E141F41C210518599D4DCFC65E0C89C9B6C5931B8A13B7E4C3DD6D0DAD01','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087021.0,NULL,1800000621.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": null, "is_imported": false, "is_void": false, "event": 3, "round": 3}',NULL);
INSERT INTO "matches" VALUES(21,NULL,'running','computer',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 0, "per": "decision", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": false, "has_acted": [true, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [13, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "theirs": [14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": true, "crawford": false, "turns": 8, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null, "is_given": true}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 9, "warning_repeated": false, "held": {"choice": "drop", "blunder": {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [13, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "theirs": [14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": true, "crawford": false, "turns": 8, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null, "is_given": true}, "engine": "bgsage", "options": [["take", 1.57778, [0.8333, 0.0, 0.0, 0.0, 0.0]], ["drop", -1.0, [0.8333, 0.0, 0.0, 0.0, 0.0]]], "cube": [-0.788888866371579, -1.577777732743158, 0.2291], "played": "drop"}}}',X'5D2505B9D44E44C28213BE10235C4FFB3D50D4542BA95086E7D541333AD5E45A','98',NULL,NULL,7,9,2,1800000621.0,NULL,NULL,0,'null','discord',1800000621.0,1800605421.0,NULL,1800000621.0,NULL,'medium','heuristic',0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,'{"has_tutor": true, "is_from_position": true, "take_backs": 1, "remark": null}');
INSERT INTO "matches" VALUES(22,5,'recorded','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": null, "is_imported": true, "is_void": false, "event": null, "round": null}',NULL);
INSERT INTO "matches" VALUES(23,5,'recorded','report',NULL,'{"format":1,"rules":{"variant":"backgammon","length":1,"crawford":true,"holland":false,"max_cube":64,"jacoby":false,"beavers":false,"triples":true,"hit_and_run":true,"last_roll":false,"pass_block":false},"clock":{"seconds":60,"per":"step","reserve":0,"fixed_reserve":0,"warns_first":false},"rated":true,"has_acted":[false,false],"ready":[false,false],"state":null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner":0,"score":null,"is_imported":true,"is_void":false,"event":null,"round":null}',NULL);
INSERT INTO "matches" VALUES(24,6,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "narde", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [1, 0], "game": 1, "mine": [14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "theirs": [15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 4, "resignation": null, "has_offered": [false, false], "ending": [0, "score"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'F298D289F459024A50D3DF64C45CA2BB607B1E76111CF73E64140872F6255D59','110',NULL,NULL,2,5,9,1800000621.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,6,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(25,NULL,'running','computer',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 0, "per": "decision", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": false, "has_acted": [false, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 3, "warning_repeated": false}',X'7091204295AB9DFCCB13364B8B404BC975479DB9CD27B9ED307990917DBD8202','111',NULL,NULL,1,3,2,1800000621.0,NULL,NULL,0,'null','discord',1800000621.0,1800605421.0,NULL,1800000621.0,NULL,'medium','heuristic',0,2,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(26,1,'running','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 12, "per": "turn", "reserve": 120, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 2, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [[24, 18, 6, 0]], "picked": null, "undo_to": [0], "completed_at": null, "since": 5, "warning_repeated": false}',X'FE6F778E305029CC4162DF8C8C3AD1D689BFED113FA749A34F39698BAD012E5A','113',NULL,NULL,3,6,4,1800000621.0,852.0,1800001473.0,0,'[840.0, 840.0]','discord',1800000621.0,1800001189.0,NULL,1800000621.0,NULL,NULL,NULL,0,4,0,NULL,NULL,NULL,NULL,'[true, false]',NULL,NULL);
CREATE TABLE mergers (
	absorbed_id INTEGER NOT NULL, 
	kept_id INTEGER NOT NULL, 
	CONSTRAINT pk_mergers PRIMARY KEY (absorbed_id), 
	CONSTRAINT fk_mergers_absorbed_id FOREIGN KEY(absorbed_id) REFERENCES players (id), 
	CONSTRAINT fk_mergers_kept_id FOREIGN KEY(kept_id) REFERENCES players (id)
);
INSERT INTO "mergers" VALUES(16,14);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER, 
	tournament_id INTEGER, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	kind VARCHAR NOT NULL, 
	decision INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, player_id INTEGER CONSTRAINT fk_notices_player_id REFERENCES players (id), 
	CONSTRAINT fk_notices_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_notices_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_notices_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "notices" VALUES(20,16,NULL,8,NULL,'restored',100002,1800605421.0,NULL);
INSERT INTO "notices" VALUES(58,24,NULL,14,'7','result',2,1800605421.0,NULL);
CREATE TABLE pairings (
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	first_id INTEGER, 
	second_id INTEGER, 
	match_id INTEGER, 
	winner_id INTEGER, 
	decided BOOLEAN NOT NULL, how VARCHAR, 
	CONSTRAINT pk_pairings PRIMARY KEY (tournament_id, round, slot), 
	CONSTRAINT fk_pairings_first_id FOREIGN KEY(first_id) REFERENCES entrants (id), 
	CONSTRAINT fk_pairings_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_pairings_second_id FOREIGN KEY(second_id) REFERENCES entrants (id), 
	CONSTRAINT fk_pairings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_pairings_winner_id FOREIGN KEY(winner_id) REFERENCES entrants (id), 
	CONSTRAINT uq_pairings_match_id UNIQUE (match_id)
);
INSERT INTO "pairings" VALUES(1,1,0,3,NULL,NULL,3,1,'bye');
INSERT INTO "pairings" VALUES(1,1,1,1,2,7,NULL,0,NULL);
INSERT INTO "pairings" VALUES(3,1,0,8,9,18,8,1,'board');
INSERT INTO "pairings" VALUES(3,2,0,7,9,NULL,NULL,0,NULL);
INSERT INTO "pairings" VALUES(3,3,0,7,8,NULL,NULL,0,NULL);
INSERT INTO "pairings" VALUES(4,1,0,12,10,17,NULL,0,NULL);
CREATE TABLE pending_imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	community_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT fk_pending_imports_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_pending_imports_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "pending_imports" VALUES(1,3,8,'d630aa97f7c0272227cee186c1099e89a80160422c418c446c7607e5796f8f17',1800001521.0,X'789CCB4BCC4DD5294A2CC9CC4BE7F24C49D431343330E0020051680668');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	client_language VARCHAR, 
	settings JSON
, level VARCHAR, delisted BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "players" VALUES(1,'Ada',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(2,'Ben',NULL,'{"theme": "walnut"}',NULL,0);
INSERT INTO "players" VALUES(3,'Cem',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(4,'',NULL,'{}',NULL,0);
INSERT INTO "players" VALUES(6,'Dee',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(7,'Uma',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(8,'Hal',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(9,'Gus',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(10,'Fay',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(11,'Jo Ann',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(12,'Pia',NULL,'{"tutor": true}',NULL,0);
INSERT INTO "players" VALUES(13,'Sheshbesh (medium)',NULL,NULL,'medium',0);
INSERT INTO "players" VALUES(14,'Kim',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(15,'Max',NULL,NULL,NULL,0);
INSERT INTO "players" VALUES(16,'',NULL,'{}',NULL,0);
INSERT INTO "players" VALUES(17,'Ned',NULL,NULL,NULL,0);
CREATE TABLE pools (
	id INTEGER NOT NULL, 
	community_id INTEGER, 
	variant VARCHAR NOT NULL, 
	season INTEGER NOT NULL, 
	CONSTRAINT pk_pools PRIMARY KEY (id), 
	CONSTRAINT fk_pools_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT uq_pools_community_id_variant_season UNIQUE (community_id, variant, season)
);
INSERT INTO "pools" VALUES(1,1,'backgammon',1);
INSERT INTO "pools" VALUES(2,NULL,'backgammon',1);
INSERT INTO "pools" VALUES(3,3,'backgammon',2);
INSERT INTO "pools" VALUES(4,5,'backgammon',1);
INSERT INTO "pools" VALUES(5,6,'narde',1);
INSERT INTO "pools" VALUES(6,NULL,'narde',1);
CREATE TABLE puzzles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	match_id INTEGER, 
	variant VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	attempts INTEGER NOT NULL, 
	missed BOOLEAN NOT NULL, 
	due_at DOUBLE, upload VARCHAR, position VARCHAR, stage VARCHAR, topic VARCHAR, tempting INTEGER, stability DOUBLE, difficulty DOUBLE, answered_at DOUBLE, loss DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_puzzles_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_puzzles_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "puzzles" VALUES(1,1,NULL,'backgammon','{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 6], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.25222, [0.6261, 0.1462, 0.0061, 0.0775, 0.0023]], [[[24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.11264, [0.5563, 0.1558, 0.0096, 0.1284, 0.0053]], [[[24, 18, 6, 0], [24, 18, 6, 0], [8, 2, 6, 0], [8, 2, 6, 0]], 0.04551, [0.5228, 0.1343, 0.006, 0.1297, 0.0045]], [[[13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.01237, [0.5062, 0.1599, 0.0096, 0.1407, 0.0073]]], "cube": null}',0,0,1800000611.0,'d7ca7c062d5ddbacd497ccb2','a4a5a852d46f25b0','opening','anchors',3,NULL,NULL,NULL,0.23985);
INSERT INTO "puzzles" VALUES(2,1,NULL,'backgammon','{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 2, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[25, 23, 2, 0], [24, 18, 6, 0]], -0.08142, [0.4593, 0.1359, 0.0099, 0.1675, 0.0094]], [[[25, 23, 2, 0], [8, 2, 6, 0]], -0.17805, [0.411, 0.126, 0.0081, 0.1794, 0.0121]]], "cube": null}',0,0,1800000611.0,'d7ca7c062d5ddbacd497ccb2','0a435ba6f2523554','opening','back_checkers',1,NULL,NULL,NULL,9.66300000000000075539e-02);
INSERT INTO "puzzles" VALUES(3,2,NULL,'backgammon','{"rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [3, 3], "game": 1, "mine": [0, 0, 0, 2, 0, 0, 5, 0, 2, 0, 0, 0, 0, 3, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0], "theirs": [0, 2, 2, 0, 0, 2, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0, 0, 0, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 23, "throws": 24, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.41647, [0.6102, 0.1275, 0.0035, 0.1056, 0.0024]], ["double", 0.21209, [0.6102, 0.1275, 0.0035, 0.1056, 0.0024]]], "cube": [0.416471391916275, 0.21209415793418884, 0.2908]}',1,0,NULL,NULL,'7f4279bf6279e77e','middle','wrong_double',1,2.3065,2.11810397045901588342e+00,1800000611.0,0.0);
INSERT INTO "puzzles" VALUES(4,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": true, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["beaver", 0.74901, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["take", 0.3745, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["drop", -1.0, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]]], "cube": [0.13535842930737996, -0.3745025505021765, 0.2907]}',0,0,1800000621.0,NULL,'ac8014b7d09738da','opening','wrong_drop',2,NULL,NULL,NULL,1.74901);
INSERT INTO "puzzles" VALUES(5,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.22058, [0.5519, 0.1709, 0.0084, 0.1166, 0.0057]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.01176, [0.4961, 0.1401, 0.0071, 0.14, 0.0076]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02128, [0.4927, 0.1446, 0.007, 0.1429, 0.0087]], [[[6, 5, 1, 0], [5, 2, 3, 0]], -0.17948, [0.4561, 0.1233, 0.006, 0.161, 0.0094]]], "cube": null}',0,0,1800000621.0,NULL,'b28952bcac3c2b00','opening','points',3,NULL,NULL,NULL,4.00059999999999971187e-01);
INSERT INTO "puzzles" VALUES(6,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [4, 2], "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 22, 2, 1], [6, 2, 4, 0]], 0.24256, [0.611, 0.2302, 0.0207, 0.0944, 0.0037]], [[[24, 22, 2, 1], [13, 9, 4, 0]], 0.04861, [0.5588, 0.1914, 0.0157, 0.1186, 0.0075]], [[[24, 22, 2, 1], [24, 20, 4, 0]], 0.03583, [0.559, 0.1721, 0.0132, 0.1113, 0.0063]], [[[13, 11, 2, 0], [13, 9, 4, 0]], -0.1465, [0.5113, 0.1677, 0.0115, 0.167, 0.0141]]], "cube": null}',0,0,1800000621.0,NULL,'08bd1215680ded49','opening','hitting',3,NULL,NULL,NULL,3.89059999999999961417e-01);
INSERT INTO "puzzles" VALUES(7,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": null, "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.45245, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]], ["double", 0.20938, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]]], "cube": [0.452448308467865, 0.2093781679868698, 0.2952]}',0,0,1800000621.0,NULL,'aa181e24457b4800','opening','wrong_double',1,NULL,NULL,NULL,0.24307);
INSERT INTO "puzzles" VALUES(8,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.13536, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]], ["double", -0.74901, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]]], "cube": [0.13535842930737996, -0.3745025505021765, 0.2907]}',0,0,1800000621.0,NULL,'7bafbda42c3ecf99','opening','wrong_double',1,NULL,NULL,NULL,0.88437);
INSERT INTO "puzzles" VALUES(9,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [18, 13, 5, 0]], -0.10048, [0.5316, 0.1247, 0.0057, 0.1313, 0.0036]], [[[13, 8, 5, 0], [24, 18, 6, 0]], -0.11509, [0.5231, 0.1331, 0.0074, 0.1345, 0.0051]], [[[13, 8, 5, 0], [13, 7, 6, 0]], -0.133, [0.5097, 0.1502, 0.0088, 0.1361, 0.0086]], [[[8, 3, 5, 0], [8, 2, 6, 0]], -0.45245, [0.4268, 0.1213, 0.0065, 0.2117, 0.0196]]], "cube": null}',0,0,1800000621.0,NULL,'63851feab868cfcc','opening','safety',3,NULL,NULL,NULL,0.35197);
INSERT INTO "puzzles" VALUES(10,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.17948, [0.544, 0.1608, 0.0094, 0.1233, 0.006]], ["double", -0.10455, [0.544, 0.1608, 0.0094, 0.1233, 0.006]]], "cube": [0.17947591841220856, -0.052273623645305634, 0.2774]}',0,0,1800000621.0,NULL,'6b21579a352afe34','opening','wrong_double',1,NULL,NULL,NULL,0.28403);
CREATE TABLE ratings (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	points DOUBLE NOT NULL, 
	experience INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	listed BOOLEAN NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (id), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_ratings_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT uq_ratings_player_id_pool_id UNIQUE (player_id, pool_id)
);
INSERT INTO "ratings" VALUES(1,1,1,1.51732050807568884915e+03,3,1,0,1);
INSERT INTO "ratings" VALUES(2,1,2,1.48267949192431115084e+03,3,0,1,1);
INSERT INTO "ratings" VALUES(3,2,1,1.53423980276587371921e+03,6,2,0,1);
INSERT INTO "ratings" VALUES(4,2,2,1.47283859527044887725e+03,4,0,2,1);
INSERT INTO "ratings" VALUES(5,1,3,1.51750874284659403208e+03,3,1,0,1);
INSERT INTO "ratings" VALUES(6,2,3,1.50048731961703174422e+03,7,2,1,1);
INSERT INTO "ratings" VALUES(7,1,4,1.48238557057686716686e+03,3,0,1,0);
INSERT INTO "ratings" VALUES(8,2,4,1.48238557057686716686e+03,3,0,1,0);
INSERT INTO "ratings" VALUES(9,3,9,1490.0,1,0,1,1);
INSERT INTO "ratings" VALUES(10,3,10,1.53600248268875247958e+03,8,2,0,1);
INSERT INTO "ratings" VALUES(11,3,11,1.47394540812750256004e+03,7,0,1,1);
INSERT INTO "ratings" VALUES(12,4,14,1.51992255113648684532e+03,2,2,0,1);
INSERT INTO "ratings" VALUES(13,4,15,1490.0,1,0,1,1);
INSERT INTO "ratings" VALUES(14,4,17,1.49005756399149618123e+03,1,0,1,1);
INSERT INTO "ratings" VALUES(15,5,1,1510.0,1,1,0,1);
INSERT INTO "ratings" VALUES(16,5,3,1490.0,1,0,1,1);
INSERT INTO "ratings" VALUES(17,6,1,1510.0,1,1,0,1);
INSERT INTO "ratings" VALUES(18,6,3,1490.0,1,0,1,1);
CREATE TABLE receipts (
	platform VARCHAR NOT NULL, 
	event_id VARCHAR NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (platform, event_id)
);
INSERT INTO "receipts" VALUES('discord','1',1800000000.0);
INSERT INTO "receipts" VALUES('discord','2',1800000000.0);
INSERT INTO "receipts" VALUES('discord','3',1800000000.0);
INSERT INTO "receipts" VALUES('discord','4',1800000000.0);
INSERT INTO "receipts" VALUES('discord','5',1800000000.0);
INSERT INTO "receipts" VALUES('discord','6',1800000000.0);
INSERT INTO "receipts" VALUES('discord','7',1800000000.0);
INSERT INTO "receipts" VALUES('discord','8',1800000000.0);
INSERT INTO "receipts" VALUES('discord','9',1800000000.0);
INSERT INTO "receipts" VALUES('discord','10',1800000000.0);
INSERT INTO "receipts" VALUES('discord','11',1800000000.0);
INSERT INTO "receipts" VALUES('discord','12',1800000000.0);
INSERT INTO "receipts" VALUES('discord','13',1800000000.0);
INSERT INTO "receipts" VALUES('discord','15',1800000000.0);
INSERT INTO "receipts" VALUES('discord','16',1800000000.0);
INSERT INTO "receipts" VALUES('discord','17',1800000000.0);
INSERT INTO "receipts" VALUES('discord','18',1800000000.0);
INSERT INTO "receipts" VALUES('discord','19',1800000000.0);
INSERT INTO "receipts" VALUES('discord','20',1800000000.0);
INSERT INTO "receipts" VALUES('discord','21',1800000000.0);
INSERT INTO "receipts" VALUES('discord','22',1800000000.0);
INSERT INTO "receipts" VALUES('discord','23',1800000000.0);
INSERT INTO "receipts" VALUES('discord','24',1800000000.0);
INSERT INTO "receipts" VALUES('discord','25',1800000000.0);
INSERT INTO "receipts" VALUES('discord','27',1800000000.0);
INSERT INTO "receipts" VALUES('discord','28',1800000000.0);
INSERT INTO "receipts" VALUES('telegram','29',1800000000.0);
INSERT INTO "receipts" VALUES('discord','30',1800000000.0);
INSERT INTO "receipts" VALUES('discord','31',1800000000.0);
INSERT INTO "receipts" VALUES('telegram','32',1800000000.0);
INSERT INTO "receipts" VALUES('telegram','33',1800000000.0);
INSERT INTO "receipts" VALUES('discord','34',1800000000.0);
INSERT INTO "receipts" VALUES('discord','35',1800000000.0);
INSERT INTO "receipts" VALUES('discord','36',1800000010.0);
INSERT INTO "receipts" VALUES('discord','37',1800000010.0);
INSERT INTO "receipts" VALUES('discord','38',1800000010.0);
INSERT INTO "receipts" VALUES('discord','39',1800000010.0);
INSERT INTO "receipts" VALUES('discord','40',1800000010.0);
INSERT INTO "receipts" VALUES('discord','41',1800000010.0);
INSERT INTO "receipts" VALUES('discord','42',1800000010.0);
INSERT INTO "receipts" VALUES('discord','43',1800000010.0);
INSERT INTO "receipts" VALUES('discord','44',1800000010.0);
INSERT INTO "receipts" VALUES('discord','45',1800000010.0);
INSERT INTO "receipts" VALUES('discord','46',1800000611.0);
INSERT INTO "receipts" VALUES('discord','47',1800000611.0);
INSERT INTO "receipts" VALUES('discord','48',1800000611.0);
INSERT INTO "receipts" VALUES('discord','49',1800000611.0);
INSERT INTO "receipts" VALUES('discord','50',1800000611.0);
INSERT INTO "receipts" VALUES('discord','51',1800000611.0);
INSERT INTO "receipts" VALUES('discord','52',1800000611.0);
INSERT INTO "receipts" VALUES('discord','53',1800000611.0);
INSERT INTO "receipts" VALUES('discord','54',1800000611.0);
INSERT INTO "receipts" VALUES('discord','55',1800000611.0);
INSERT INTO "receipts" VALUES('discord','56',1800000611.0);
INSERT INTO "receipts" VALUES('discord','57',1800000611.0);
INSERT INTO "receipts" VALUES('discord','58',1800000611.0);
INSERT INTO "receipts" VALUES('discord','59',1800000611.0);
INSERT INTO "receipts" VALUES('discord','60',1800000611.0);
INSERT INTO "receipts" VALUES('discord','61',1800000611.0);
INSERT INTO "receipts" VALUES('discord','62',1800000611.0);
INSERT INTO "receipts" VALUES('discord','63',1800000611.0);
INSERT INTO "receipts" VALUES('discord','64',1800000611.0);
INSERT INTO "receipts" VALUES('telegram','65',1800000621.0);
INSERT INTO "receipts" VALUES('discord','67',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','68',1800000621.0);
INSERT INTO "receipts" VALUES('discord','69',1800000621.0);
INSERT INTO "receipts" VALUES('discord','70',1800000621.0);
INSERT INTO "receipts" VALUES('discord','71',1800000621.0);
INSERT INTO "receipts" VALUES('discord','72',1800000621.0);
INSERT INTO "receipts" VALUES('discord','74',1800000621.0);
INSERT INTO "receipts" VALUES('discord','75',1800000621.0);
INSERT INTO "receipts" VALUES('discord','76',1800000621.0);
INSERT INTO "receipts" VALUES('discord','77',1800000621.0);
INSERT INTO "receipts" VALUES('discord','78',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','79',1800000621.0);
INSERT INTO "receipts" VALUES('discord','80',1800000621.0);
INSERT INTO "receipts" VALUES('discord','81',1800000621.0);
INSERT INTO "receipts" VALUES('discord','82',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','83',1800000621.0);
INSERT INTO "receipts" VALUES('discord','84',1800000621.0);
INSERT INTO "receipts" VALUES('discord','85',1800000621.0);
INSERT INTO "receipts" VALUES('discord','86',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','87',1800000621.0);
INSERT INTO "receipts" VALUES('discord','88',1800000621.0);
INSERT INTO "receipts" VALUES('discord','89',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','90',1800000621.0);
INSERT INTO "receipts" VALUES('discord','91',1800000621.0);
INSERT INTO "receipts" VALUES('discord','92',1800000621.0);
INSERT INTO "receipts" VALUES('discord','93',1800000621.0);
INSERT INTO "receipts" VALUES('discord','94',1800000621.0);
INSERT INTO "receipts" VALUES('discord','96',1800000621.0);
INSERT INTO "receipts" VALUES('discord','97',1800000621.0);
INSERT INTO "receipts" VALUES('discord','98',1800000621.0);
INSERT INTO "receipts" VALUES('discord','99',1800000621.0);
INSERT INTO "receipts" VALUES('discord','100',1800000621.0);
INSERT INTO "receipts" VALUES('discord','101',1800000621.0);
INSERT INTO "receipts" VALUES('discord','102',1800000621.0);
INSERT INTO "receipts" VALUES('discord','103',1800000621.0);
INSERT INTO "receipts" VALUES('discord','104',1800000621.0);
INSERT INTO "receipts" VALUES('discord','105',1800000621.0);
INSERT INTO "receipts" VALUES('discord','106',1800000621.0);
INSERT INTO "receipts" VALUES('discord','107',1800000621.0);
INSERT INTO "receipts" VALUES('discord','108',1800000621.0);
INSERT INTO "receipts" VALUES('discord','109',1800000621.0);
INSERT INTO "receipts" VALUES('discord','110',1800000621.0);
INSERT INTO "receipts" VALUES('discord','111',1800000621.0);
INSERT INTO "receipts" VALUES('discord','112',1800000621.0);
INSERT INTO "receipts" VALUES('discord','113',1800000621.0);
INSERT INTO "receipts" VALUES('discord','114',1800000621.0);
INSERT INTO "receipts" VALUES('discord','115',1800000621.0);
INSERT INTO "receipts" VALUES('discord','116',1800000621.0);
INSERT INTO "receipts" VALUES('discord','117',1800000621.0);
CREATE TABLE reviews (
	match_id INTEGER NOT NULL, 
	data JSON NOT NULL, fingerprint VARCHAR, breakdowns JSON, 
	CONSTRAINT pk_reviews PRIMARY KEY (match_id), 
	CONSTRAINT fk_reviews_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "reviews" VALUES(1,'{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "engine": "bgsage", "performances": [{"lost": 2.7812, "decisions": 5, "luck": 0.35561, "blunders": 4, "errors": 0, "doubtful": 0}, {"lost": 1.52037, "decisions": 4, "luck": -0.07884, "blunders": 3, "errors": 0, "doubtful": 0}], "course": [[0.456, 0.456, 0.456, 0.573, 0.573, 0.573, 0.511, 0.519, 0.52]], "mistakes": [{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": true, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["beaver", 0.74901, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["take", 0.3745, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["drop", -1.0, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]]], "cube": [0.13535842930737996, -0.3745025505021765, 0.2907], "played": "drop"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.13536, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]], ["double", -0.74901, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]]], "cube": [0.13535842930737996, -0.3745025505021765, 0.2907], "played": "double"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.22058, [0.5519, 0.1709, 0.0084, 0.1166, 0.0057]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.01176, [0.4961, 0.1401, 0.0071, 0.14, 0.0076]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02128, [0.4927, 0.1446, 0.007, 0.1429, 0.0087]], [[[6, 5, 1, 0], [5, 2, 3, 0]], -0.17948, [0.4561, 0.1233, 0.006, 0.161, 0.0094]]], "cube": null, "played": [[6, 5, 1, 0], [5, 2, 3, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [4, 2], "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 22, 2, 1], [6, 2, 4, 0]], 0.24256, [0.611, 0.2302, 0.0207, 0.0944, 0.0037]], [[[24, 22, 2, 1], [13, 9, 4, 0]], 0.04861, [0.5588, 0.1914, 0.0157, 0.1186, 0.0075]], [[[24, 22, 2, 1], [24, 20, 4, 0]], 0.03583, [0.559, 0.1721, 0.0132, 0.1113, 0.0063]], [[[13, 11, 2, 0], [13, 9, 4, 0]], -0.1465, [0.5113, 0.1677, 0.0115, 0.167, 0.0141]]], "cube": null, "played": [[13, 9, 4, 0], [13, 11, 2, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [18, 13, 5, 0]], -0.10048, [0.5316, 0.1247, 0.0057, 0.1313, 0.0036]], [[[13, 8, 5, 0], [24, 18, 6, 0]], -0.11509, [0.5231, 0.1331, 0.0074, 0.1345, 0.0051]], [[[13, 8, 5, 0], [13, 7, 6, 0]], -0.133, [0.5097, 0.1502, 0.0088, 0.1361, 0.0086]], [[[8, 3, 5, 0], [8, 2, 6, 0]], -0.45245, [0.4268, 0.1213, 0.0065, 0.2117, 0.0196]]], "cube": null, "played": [[8, 2, 6, 0], [8, 3, 5, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.17948, [0.544, 0.1608, 0.0094, 0.1233, 0.006]], ["double", -0.10455, [0.544, 0.1608, 0.0094, 0.1233, 0.006]]], "cube": [0.17947591841220856, -0.052273623645305634, 0.2774], "played": "double"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": null, "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.45245, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]], ["double", 0.20938, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]]], "cube": [0.452448308467865, 0.2093781679868698, 0.2952], "played": "double"}], "breakdowns": [{"checker": [0.7891199999999999, 2], "cube": [1.99208, 3], "stages": {"opening": [2.7812, 5]}, "topics": {"points": [0.40005999999999997, 1], "wrong_double": [0.24307, 1], "hitting": [0.38905999999999996, 1], "wrong_drop": [1.74901, 1]}}, {"checker": [0.35197, 1], "cube": [1.1684, 3], "stages": {"opening": [1.52037, 4]}, "topics": {"wrong_double": [1.1684, 2], "safety": [0.35197, 1]}}], "without_luck": -9.49283}','d63dc0bbbf4fd6afac8a038c','[{"checker": [0.7891199999999999, 2], "cube": [1.99208, 3], "stages": {"opening": [2.7812, 5]}, "topics": {"points": [0.40005999999999997, 1], "wrong_double": [0.24307, 1], "hitting": [0.38905999999999996, 1], "wrong_drop": [1.74901, 1]}}, {"checker": [0.35197, 1], "cube": [1.1684, 3], "stages": {"opening": [1.52037, 4]}, "topics": {"wrong_double": [1.1684, 2], "safety": [0.35197, 1]}}]');
CREATE TABLE running_imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	community_id INTEGER NOT NULL, 
	club_id INTEGER NOT NULL, 
	player_ids JSON NOT NULL, 
	pool_ids JSON NOT NULL, 
	confirmed_at DOUBLE NOT NULL, 
	CONSTRAINT fk_running_imports_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_running_imports_club_id FOREIGN KEY(club_id) REFERENCES communities (id)
);
INSERT INTO "running_imports" VALUES(2,5,5,'[14]','[4]',1800000621.0);
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	tally JSON, performance JSON, ended_at DOUBLE, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 1, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 6}','{"lost": 2.7812, "decisions": 5, "luck": 0.35561, "blunders": 4, "errors": 0, "doubtful": 0}',1800000000.0);
INSERT INTO "seats" VALUES(1,1,2,'{"variant": "backgammon", "games_won": 1, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 11}','{"lost": 1.52037, "decisions": 4, "luck": -0.07884, "blunders": 3, "errors": 0, "doubtful": 0}',1800000000.0);
INSERT INTO "seats" VALUES(2,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(2,1,2,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(3,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(3,1,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(4,0,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(4,1,4,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(5,0,2,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(5,1,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000000.0);
INSERT INTO "seats" VALUES(6,0,1,NULL,NULL,1800000005.0);
INSERT INTO "seats" VALUES(6,1,2,NULL,NULL,1800000005.0);
INSERT INTO "seats" VALUES(7,0,1,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(7,1,2,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(8,0,1,NULL,NULL,1800000010.0);
INSERT INTO "seats" VALUES(8,1,2,NULL,NULL,1800000010.0);
INSERT INTO "seats" VALUES(9,0,1,NULL,NULL,1800000010.0);
INSERT INTO "seats" VALUES(9,1,2,NULL,NULL,1800000010.0);
INSERT INTO "seats" VALUES(10,0,3,NULL,NULL,1800000610.0);
INSERT INTO "seats" VALUES(11,0,1,NULL,NULL,1800000611.0);
INSERT INTO "seats" VALUES(12,0,1,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(12,1,2,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(13,0,3,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(14,0,1,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(15,0,3,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(16,0,1,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(16,1,6,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(17,0,9,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(17,1,8,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(18,0,10,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(18,1,9,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(19,0,10,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(19,1,11,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(20,0,10,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(20,1,8,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(21,0,12,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(21,1,13,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(22,0,14,NULL,NULL,1800000621.0);
INSERT INTO "seats" VALUES(22,1,15,NULL,NULL,1800000621.0);
INSERT INTO "seats" VALUES(23,0,16,NULL,NULL,1800000621.0);
INSERT INTO "seats" VALUES(23,1,17,NULL,NULL,1800000621.0);
INSERT INTO "seats" VALUES(24,0,1,'{"variant": "narde", "games_won": 1, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 2, "doubles": 0, "spots": 14}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(24,1,3,'{"variant": "narde", "games_won": 0, "games_lost": 1, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 6}',NULL,1800000621.0);
INSERT INTO "seats" VALUES(25,0,3,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(25,1,13,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(26,0,1,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(26,1,2,NULL,NULL,NULL);
CREATE TABLE studies (
	"key" VARCHAR NOT NULL, 
	part INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_studies PRIMARY KEY ("key", part)
);
INSERT INTO "studies" VALUES('d7ca7c062d5ddbacd497ccb2',-1,X'789C8B8E36D431D0C92BCDC9D131D033B1B488D5010A18EA2839F984FAB9B8062981454DC0A27065A646465894995A58C6C60200248313C6');
INSERT INTO "studies" VALUES('d7ca7c062d5ddbacd497ccb2',0,X'789CED96DB6EE2301086DFC5D7DECAE7D8BC0A4291490DC936242887B255D577DFF18124D082AA55D59B2D11C863E2F17832DFFC59BFA26EAC5D8F56AFE8D976956D06B4425B5B3CEDEDE1D03608A3DA35FBA1442B8A51D1D9D3AEED1ED16AE8468751D9D6B56DC0DCD9BA07FB60FFE4C5B87568A50446BF6DD16E5FA63FB7CE3EBBAE9FECA1AB8E61E7E4AB1A72F0957763739EAA6D3FE41DEC31AD39DABECFB7755B3CA5A9378CFAC10ECEC7DF176D078335C1648311C4EF42D087AA49B3D325E1CB2FACF7170B5E86D2553EE67F5C7E68E1C86845308AC7584B2C603AE688C641DE9E1A7F5333D635468FEDB8ADDD9CD239E5E7B48D5DD3079743D9B5A738EC5C5FED1B3B54F0C492A3D2F679BBDBB9CE3B5BC7C5E117F677CD63D5ECE39D6FDEDC871CA1EDBEB77B07CFBC3D7A57FEDCF061023382853FD09A72ACFD89371B4C1E081544E335799024039372A9FD2CC978B0080F966470F3951B1850B9F0435916FD48E597329A9646B7C9E0D10FFC67DE47F3CBDFC2A5F46E84D1CC2F94948595D1E2998CD1413CD33388B93AD6F625A4E9867354B463334CA55A8FBEFE7CDC1A7640FD2924D3FB3644C1CDA56D0AE727422068688F55714EF60F6FFFC69BC03459FCCEF2C41B9D7853587D0D6FF45B79A31AAB08CA620C05995D0F3D3E4C32C67CDD2BA6A8AF74A162DD078B64A9EE199F38BCEBF2CA3BB009C5E5E1942A702D13E526A2AAC5059DB782D7F0842E47817C21250DCE19D3015211618FBE4D160C2127F2EF457B1538A18CA7AEA2623B306611B820596A56F7DBC1A777BCD1241817D0EAE6264169064DF3A249703D350904B3650B04FCC79DE273A8DFE81462B188DE59FE4E9961D7AFE914ECFB3A05541F0810F591CFCA15B912E6CC950CB54F68ACFD80B010115AA323580A1247433D9B90C2E484191EF454529145F2133226585944D5B089CE299859EB93322BCDA2322BB57C37483A6DCE1DE53E8A1F9DF59634F30C8EBA9066AACD853487C4FC48F315311F5F2CA071479A59C2ED13C02DA5997D0D70FC1BA55962C6E38116EA166B5C53116B5C46C8B84C7213685149858D483AB9F0342B22F8A19926F12D960631672A92128CCC88A86CF40E291FBBFE10141FB7507C7E89F5138CD34B54B499F5C9F39017A52B9E7C01BF6DFE02967C05E3');
INSERT INTO "studies" VALUES('bd5b662af3dc302c28b496c1',-1,X'789C8B8E36D431D45172F209F573710D52D231D03335308FD5018A1AE828B9F8873A85B885FA80844D4C21C2A88A4DE06A91048D2D2C626301B333150E');
INSERT INTO "studies" VALUES('bd5b662af3dc302c28b496c1',0,X'789CED97EB6EDB3C0C86EF45BFB54267C9B995200814D749BC3976E0C3FA1543EF7D14E9D8CE92B6DB87A2BFDA202D294B8FA9C34BAAEB5FAC1DAAA263AB5FEC676CCB58F76CC57631FF7188A7535333CEAAA23EF447B6929CE56D7CDA37ED235BF5ED5070766CAA2AD6E0EE63D5817F8AFF6DF36157B095339C7D8F79B37B9E1EEE8AF8B368BBC9EFDBF28C6F1E5965BF05D6B61DEA4B5315BB7EDBC23BA631E7D875DB5DD5E43FC6A617CEBA3EF6458ABFCB9B168CB5E062C319C45F60D0A7B21E5BA78F85AFBEF26E3F0A29FDB12853CCFF73F8A981296314348DB5E6129A698D2419DBE6A94E9DEAA1AA387B6C865D55CC4B3A2FF965D986B68680448AAD6D9EC86C8BAE3CD4B12F61C746D03176DB66BF2FDA045BD360FC0DEF2FEAC7B23E50CF97E41E708DD8EED0C543017BDE9C132ACD1B7E1C4C51A6E9AC035830F1CD868B0729AC0F7C2D1EAC5559F25D80470F4204993C691C7AD6406F8028C3951E31120C3182BEA54EDEFB443299C3B146481CEBC923DB11670EE68612B4228A0D384E523CDEA2E7D193C2DDC603865A92A486A748D2E9E552599A8B4392B619CD2C6C36D35ED29A9FABF88CCBFD2A9EE5CD50F7D3A1AF867492D37229EBE1283FE1B600DD3A5854961F639D17A9C10AE760C79B7399C33E9D9B32415EF8977A3F56BD72FE3BAB574CEA755C7F8C7AE5E7A9379D4489A70F4EA2E4D272371D74ABE148A783EE413AE0671949064FBD76A442AB4931247E993086CBB0C464C111468CDA57A3429267157941CDCA9B02FA83E42CC834911C6A5F6463163166A9E84B447306B8250527696AD6617612DA13C921C98C59C5BEA1E1D7F077358CD17B338B383568EDCD52C518CCA4E22EEE8BFEF94BC5EFC9F04D1553577333F446C5730D36DC7C8C8AD5E7AA18A749852F7BC3C4E26C4125589CA9FAA940E79D44601DA94ADA5991173818D2DDB1AFF022D88CF046A3B8849DC5254208F4B249A577C2CD6007AF2D047BA509AC9DC24B05E50181F143F11E456C6E035FB01DA4FF6B0BD9361BD92AF3CB0447517B477350EE9DB2FE972F7CA5D20BE3E19EB4A8F44A67EA2A4778A1BF72C4BF8AFC2A47A8F191C6EFA5B3E14BB49AED7B95DE72F53139427F5E8E800225D3F94B251A0C29D3FA5DAEB4990874A545A9C2E59D2EB1864AF478BD1D05BBE4681E16189DEED60913045D18FCE2C2603531FD2D06A29929520B45B5591B1C11460AE6924CA2C6A59A6BBCA4EB1C12F5CC51902BF0FF061D0246E3C749E924682524C93B53EFD4F87BF8D7D42B83954BF502DD2DD58BA14CEA05ADF4A9E7CBE637A21E43D2');
INSERT INTO "studies" VALUES('1',-1,X'789C8B8E36D431D05172F209F573710D52D231D03331358BD5018A1A621535D0C92BCDC9C1A9CCD4DC18AA0C9BA8214C330E658686D88C34B4C4A6D628361600A3542CED');
INSERT INTO "studies" VALUES('1',0,X'789CED58EB4EE33C107D17FFF6AE3CBE8757A9AA2A2DA1ED4748AA245D16AD78F76FEC716EB0DB2D17012BA0827A42E6786CCFC99CCCE2176B8E65D1B28B5FEC47DEECF3AA63176C9D6FAEB7F9CD4D5D31CECAA2DA763B762138DB34F9ED55DD5CB28BAE39169CEDEAB2CC2B34AFF2B245FB26FFB9DA1CD705BBB09AB3FFF24DBDBE1BFEB92EF21F45D3F6BE5DB33FC48913D4BE5B21D4AA3956FDA5326FBB5583530C1087BC6D57EBB2DE5CA74BF79CB55DDE1521FC7653373858082E969C61F86800C6B4AFD2D5E163F057CDACC71F1951BA5DB10F213FD3FDA6C615C79DA3652C1407BC4C5B043458D5B755B8A93A96256797F5715D16E38E8E3B9E2E74C7A66A2364B76BEA5B1A3645BBDF5679B7C7034B40BBBC5DD557574513C016E41CFFE2FC4575B9AFB674E77D30B7718FD87ADBE6DB028FBC3E04A8B06EFCB1B84408CB59781CE1C2974B2EBE4B298CE70BF1DD18C8D00627C297105E070BAC8D967178378248CDA54A3080039180BEE14D00CE06249D5908BE5A40F47564D1D812CEE88B38826711926024484F30D245474D2190215374299E715106CF6A88055CA609C4502C52A9E817A0C0525C995E2E8753A4DD3E94F95DDCE8DF02B34D7DACBA21D5CB63C85FDC42E525E6EF6D3C8BDEDCECF26A53043B86C0BAFAB0DFE0D91CEA7D80B8E75F843D9BB090FEA59F4A58E8094BA7FB0A7C85B7E22BABEA1505C5F8249F8D8EB4B4C2A7149E2577E004EBBD020D8436E61CB781060B9ACB990CBC067C387863232B8D944E59A9AC364A18AB0282744E2F47D20C33FF9E27138A8807FC18E971DBD4D5B65FF817493E28496807DE9F23746891207DA6876C7AF4BC1FD23E12A4CBAF23A9624E9FE973D9D407A41460EA9EE1F03A74EA57F77C3AD1267E91E80D491484C370FC7ACE22F101EB4C9474E0B92529E6392A3333C8282152D9514019AF5D9283C15240F9AF4651E7A3339F8012101894950148AAA8C7944ADA305622A50DC1C223201CBA090E322EA0882C0660842435E8234AD2753E85E3B94A201E0F6BC0D0466A7A54481BFD645A860D414854B1C182CC9E50873D201F26F9833A0C5C771EB574CF56BCA0C02833A5AC714A8E25B0CDAF8AEEEE9315BFA713EF016F617080B3DC1FBED24D8BDFF3692BDF471E0E291D332926B14D494C092E5382CF0422DE2732E5CFF39B96B4309DF60A5F11ADF3C41A04721EACCBBCF5360BB49299912F1787736A7C6275F8AF10E4B4347C3B7E90C8FB36C9F1F1712F678F7B3B3CEEF9A828439D009FFA19E7383E10887F7579319F68812F60D3E71387EFCEA185E67238783F27117CC02A43FD3E89AB01CC718BDFBA6F1B6A6922392C04D12515293119BB74F80E44DD3E35E91AF62828B6B20106E5258AB6D87D240D97519F104860824FAD3FF318278CC508A48C276968A88B29A3168458D6007A85A7C6EE23D0194DE30902535B2AA4E4820C24350886AC686838210D073C3E99E68FBD43549B1A2674CD5426FD8CB22190A100224BBA70E767E3ED538977E2A50ED21575C2FD5467E4F9B455EFD43B5446511DF382B2D84EB9615D642E08F7B07BE87426E03CC759C303E7335ECB4C09A75C96C58687721A5FD68C11F8171CD5B80C3D5F2E1021335F02F11F22C96981F8761C197B87439EC75C9A65F63CEB67DDC390D1673BCDD5E1DF5D5E854F71CE576053C0B95FFE0F9242B428');
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	creator_id INTEGER NOT NULL, 
	format VARCHAR NOT NULL, 
	terms JSON NOT NULL, 
	stage VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, name VARCHAR, "plan" JSON, schedule JSON, paused_at DOUBLE, pairings_version BLOB, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_tournaments_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tournaments" VALUES(1,1,NULL,1,'knockout','{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000010.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": null, "reach": null, "deadline": null, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false, "is_unannounced": false}',NULL,NULL,X'4A3EFB58BC70C146DB2FAAFD2DCBFFE2');
INSERT INTO "tournaments" VALUES(2,10,NULL,8,'swiss','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','signup',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": null, "reach": null, "deadline": null, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false, "is_unannounced": false}','{"zone": "Europe/Istanbul", "local": "2027-01-15T19:00:00", "is_weekly": true, "not_before": 1800028800.0, "is_reminded": true, "check_in_seen_at": null, "misses": 0}',NULL,NULL);
INSERT INTO "tournaments" VALUES(3,10,NULL,8,'league','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": 2419200, "reach": null, "deadline": 1802419821.0, "reminded_at": 1800000621.0, "seen_at": 1800000621.0, "missed_start_at": 0, "is_ended": false, "is_unannounced": false}',NULL,NULL,X'EF5B057715F6EB026E095D6D8685E017');
INSERT INTO "tournaments" VALUES(4,10,NULL,8,'ladder','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": 1209600, "reach": 3, "deadline": 1800605421.0, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false, "is_unannounced": false}',NULL,NULL,X'55BE08A866965C19B0C643F6D3E205F3');
CREATE TABLE uploads (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id), 
	CONSTRAINT fk_uploads_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "uploads" VALUES(1,1,'d7ca7c062d5ddbacd497ccb2','{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "engine": "bgsage", "performances": [{"lost": 0.01763, "decisions": 2, "luck": 0.05604356527328491, "blunders": 0, "errors": 0, "doubtful": 0}, {"lost": 0.33648, "decisions": 2, "luck": 0.18783515691757202, "blunders": 2, "errors": 0, "doubtful": 0}], "course": [[0.498, 0.494, 0.522, 0.589]], "mistakes": [{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 6], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.25222, [0.6261, 0.1462, 0.0061, 0.0775, 0.0023]], [[[24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.11264, [0.5563, 0.1558, 0.0096, 0.1284, 0.0053]], [[[24, 18, 6, 0], [24, 18, 6, 0], [8, 2, 6, 0], [8, 2, 6, 0]], 0.04551, [0.5228, 0.1343, 0.006, 0.1297, 0.0045]], [[[13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.01237, [0.5062, 0.1599, 0.0096, 0.1407, 0.0073]]], "cube": null, "played": [[13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]]}, {"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 2, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[25, 23, 2, 0], [24, 18, 6, 0]], -0.08142, [0.4593, 0.1359, 0.0099, 0.1675, 0.0094]], [[[25, 23, 2, 0], [8, 2, 6, 0]], -0.17805, [0.411, 0.126, 0.0081, 0.1794, 0.0121]]], "cube": null, "played": [[25, 23, 2, 0], [8, 2, 6, 0]]}], "breakdowns": [{"checker": [0.01763, 2], "cube": [0, 0], "stages": {"opening": [0.01763, 2]}, "topics": {}}, {"checker": [0.33648, 2], "cube": [0, 0], "stages": {"opening": [0.33648, 2]}, "topics": {"anchors": [0.23985, 1], "back_checkers": [0.09663000000000001, 1]}}], "without_luck": 0.6549186110496521, "players": ["Left", "Right"], "skipped": 0}',1800000611.0);
INSERT INTO "uploads" VALUES(2,1,'bd5b662af3dc302c28b496c1','{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "engine": "bgsage", "performances": [{"lost": 0.23699, "decisions": 2, "luck": -0.048960745334625244, "blunders": 1, "errors": 0, "doubtful": 1}, {"lost": 0.20972, "decisions": 2, "luck": 0.16040575504302979, "blunders": 2, "errors": 0, "doubtful": 0}], "course": [[0.507, 0.457, 0.47, 0.388]], "mistakes": [{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 1, 0, 0, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0], "theirs": [0, 0, 2, 0, 0, 0, 3, 0, 3, 1, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0], "mover": 0, "roll": [5, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[18, 16, 2, 1], [16, 11, 5, 0]], -0.01908, [0.4905, 0.1059, 0.0048, 0.15, 0.0065]], [[[18, 16, 2, 1], [13, 8, 5, 0]], -0.03958, [0.4802, 0.0973, 0.004, 0.1539, 0.007]], [[[18, 16, 2, 1], [6, 1, 5, 0]], -0.13025, [0.4349, 0.0873, 0.003, 0.1917, 0.012]], [[[13, 11, 2, 0], [18, 13, 5, 0]], -0.22357, [0.3882, 0.0759, 0.0036, 0.2011, 0.0092]]], "cube": null, "played": [[13, 11, 2, 0], [18, 13, 5, 0]]}, {"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.10578, [0.5529, 0.1683, 0.0081, 0.1146, 0.0054]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.00777, [0.4961, 0.1401, 0.0071, 0.14, 0.0076]], [[[6, 5, 1, 0], [13, 10, 3, 0]], -0.00832, [0.4958, 0.1413, 0.0075, 0.1473, 0.0106]], [[[24, 23, 1, 0], [23, 20, 3, 0]], -0.01324, [0.4934, 0.1256, 0.0065, 0.1359, 0.0058]]], "cube": null, "played": [[24, 23, 1, 0], [23, 20, 3, 0]]}, {"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 1, 0, 0, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0], "mover": 1, "roll": [4, 4], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 20, 4, 0], [13, 9, 4, 0], [13, 9, 4, 0], [13, 9, 4, 0]], 0.15005, [0.575, 0.1284, 0.0037, 0.0566, 0.0015]], [[[24, 20, 4, 0], [20, 16, 4, 0], [20, 16, 4, 0], [13, 9, 4, 0]], 0.08595, [0.543, 0.1005, 0.0046, 0.0888, 0.003]], [[[13, 9, 4, 0], [13, 9, 4, 0], [9, 5, 4, 0], [9, 5, 4, 0]], 0.07235, [0.5362, 0.1671, 0.0084, 0.1067, 0.0044]], [[[24, 20, 4, 0], [13, 9, 4, 0], [6, 2, 4, 0], [6, 2, 4, 0]], 0.05935, [0.5297, 0.1361, 0.0046, 0.0765, 0.0026]]], "cube": null, "played": [[24, 20, 4, 0], [13, 9, 4, 0], [6, 2, 4, 0], [6, 2, 4, 0]]}, {"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0], "mover": 0, "roll": [6, 3], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 21, 3, 0], [21, 15, 6, 0]], -0.05365, [0.4732, 0.0993, 0.004, 0.1361, 0.0053]], [[[8, 5, 3, 1], [24, 18, 6, 0]], -0.05986, [0.4701, 0.1142, 0.0058, 0.1522, 0.0082]], [[[24, 21, 3, 0], [24, 18, 6, 0]], -0.06573, [0.4671, 0.0946, 0.0044, 0.1413, 0.0053]], [[[13, 10, 3, 0], [24, 18, 6, 0]], -0.08615, [0.4569, 0.1037, 0.0046, 0.1444, 0.0075]]], "cube": null, "played": [[13, 10, 3, 0], [24, 18, 6, 0]]}], "breakdowns": [{"checker": [0.23699, 2], "cube": [0, 0], "stages": {"opening": [0.23699, 2]}, "topics": {"safety": [0.0325, 1], "hitting": [0.20449, 1]}}, {"checker": [0.20972, 2], "cube": [0, 0], "stages": {"opening": [0.20972, 2]}, "topics": {"points": [0.11902, 1], "safety": [0.09069999999999999, 1]}}], "without_luck": 0.49289974570274353, "players": ["Zo\u00eb", "Yan"], "skipped": 0}',1800000611.0);
CREATE TABLE vacations (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	started_at DOUBLE NOT NULL, 
	days INTEGER NOT NULL, 
	is_over BOOLEAN NOT NULL, 
	CONSTRAINT pk_vacations PRIMARY KEY (id), 
	CONSTRAINT fk_vacations_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_vacations_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "vacations" VALUES(1,6,7,NULL,1800000611.0,1,1);
INSERT INTO "vacations" VALUES(2,6,7,NULL,1800000611.0,14,0);
CREATE TABLE wakeups (
	kind VARCHAR NOT NULL, 
	subject INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_wakeups PRIMARY KEY (kind, subject)
);
INSERT INTO "wakeups" VALUES('vacation',6,1801210211.0);
INSERT INTO "wakeups" VALUES('digest',3,1800252000.0);
INSERT INTO "wakeups" VALUES('signup',2,1800028800.0);
INSERT INTO "wakeups" VALUES('ladder',4,1800605421.0);
INSERT INTO "wakeups" VALUES('league',3,1801815021.0);
INSERT INTO "wakeups" VALUES('daily',3,1800115200.0);
INSERT INTO "wakeups" VALUES('merger',16,1800000631.0);
INSERT INTO "wakeups" VALUES('import',2,1800000631.0);
CREATE INDEX ix_accounts_platform_handle ON accounts (platform, handle);
CREATE INDEX ix_accounts_player_id ON accounts (player_id);
CREATE INDEX ix_chats_owner_id ON chats (owner_id);
CREATE INDEX ix_matches_rematch_of ON matches (rematch_of);
CREATE INDEX ix_matches_status_offer ON matches (status, offer);
CREATE INDEX ix_matches_wake_at ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX ix_pools_variant ON pools (variant) WHERE community_id IS NULL;
CREATE INDEX ix_boards_chat_id_behind_since ON boards (chat_id, behind_since) WHERE behind_since IS NOT NULL;
CREATE INDEX ix_boards_chat_id_message_id ON boards (chat_id, message_id);
CREATE INDEX ix_boards_match_id ON boards (match_id);
CREATE INDEX ix_ratings_pool_id_listed_points ON ratings (pool_id, listed, points);
CREATE INDEX ix_seats_player_id_match_id ON seats (player_id, match_id);
CREATE INDEX ix_tournaments_chat_id ON tournaments (chat_id);
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_entrants_tournament_id ON entrants (tournament_id);
CREATE INDEX ix_ledger_rating_id ON ledger (rating_id);
CREATE INDEX ix_notices_chat_id ON notices (chat_id);
CREATE INDEX ix_uploads_key ON uploads ("key");
CREATE INDEX ix_uploads_player_id ON uploads (player_id);
CREATE INDEX ix_puzzles_player_id ON puzzles (player_id);
CREATE INDEX ix_matches_awaits_computer ON matches (awaits_computer);
CREATE INDEX ix_matches_opened_at ON matches (opened_at) WHERE judged < event_count;
CREATE UNIQUE INDEX ix_players_level ON players (level);
CREATE INDEX ix_receipts_at ON receipts (at);
CREATE INDEX ix_chats_retry_at ON chats (retry_at);
CREATE INDEX ix_link_codes_player_id ON link_codes (player_id);
CREATE INDEX ix_wakeups_at ON wakeups (at);
CREATE INDEX ix_vacations_player_id ON vacations (player_id);
CREATE INDEX ix_matches_on_page ON matches (id) WHERE on_page IS NOT NULL;
CREATE INDEX ix_inline_invitations_player_id ON inline_invitations (player_id);
CREATE INDEX ix_inline_invitations_expires_at ON inline_invitations (expires_at);
CREATE INDEX ix_club_members_club_id ON club_members (club_id);
CREATE INDEX ix_guests_community_id ON guests (community_id);
CREATE INDEX ix_ended_seasons_community_id ON ended_seasons (community_id);
CREATE INDEX ix_event_log_tournament_id ON event_log (tournament_id);
CREATE INDEX ix_matches_community_id_ended_at ON matches (community_id, ended_at);
CREATE INDEX ix_reviews_fingerprint ON reviews (fingerprint);
CREATE INDEX ix_claims_needs_puzzles ON claims (needs_puzzles);
CREATE INDEX ix_archives_player_id ON archives (player_id);
CREATE INDEX ix_puzzles_player_id_position ON puzzles (player_id, position);
CREATE INDEX ix_daily_puzzles_ends_at ON daily_puzzles (ends_at) WHERE data IS NOT NULL;
CREATE INDEX ix_daily_answers_player_id ON daily_answers (player_id);
CREATE INDEX ix_seats_player_id_ended_at_match_id ON seats (player_id, ended_at, match_id);
CREATE INDEX ix_boards_chat_id_is_over_match_id ON boards (chat_id, is_over, match_id);
CREATE INDEX ix_guests_check_at ON guests (check_at);
CREATE INDEX ix_puzzles_match_id ON puzzles (match_id);
CREATE INDEX ix_tournaments_creator_id ON tournaments (creator_id);
CREATE INDEX ix_pairings_first_id ON pairings (first_id);
CREATE INDEX ix_pairings_second_id ON pairings (second_id);
CREATE INDEX ix_pairings_winner_id ON pairings (winner_id);
CREATE INDEX ix_ladder_challenges_winner_id ON ladder_challenges (winner_id);
CREATE INDEX ix_event_log_actor_id ON event_log (actor_id);
CREATE INDEX ix_event_log_player_id ON event_log (player_id);
CREATE INDEX ix_event_log_other_id ON event_log (other_id);
CREATE INDEX ix_ledger_gains ON ledger (rating_id, absorbed, match_id, against_newcomer, change);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',17);
INSERT INTO "sqlite_sequence" VALUES('boards',39);
INSERT INTO "sqlite_sequence" VALUES('notices',58);
INSERT INTO "sqlite_sequence" VALUES('puzzles',10);
INSERT INTO "sqlite_sequence" VALUES('archives',1);
INSERT INTO "sqlite_sequence" VALUES('club_codes',2);
INSERT INTO "sqlite_sequence" VALUES('ended_seasons',1);
INSERT INTO "sqlite_sequence" VALUES('pending_imports',3);
INSERT INTO "sqlite_sequence" VALUES('daily_puzzles',1);
INSERT INTO "sqlite_sequence" VALUES('running_imports',2);
COMMIT;
