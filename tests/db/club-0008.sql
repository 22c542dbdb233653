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
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE bans (
	community_id INTEGER NOT NULL, 
	digest BLOB NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (community_id, digest), 
	CONSTRAINT fk_bans_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "bans" VALUES(1,X'EA766A7B36CFCE5681DE7CC273353C2B5AE088822D96FE7D8D1D32820B805699');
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
	behind_since DOUBLE, topic_closed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'offer',NULL,'1',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(2,1,1,NULL,'table',NULL,'13',0,15,15,14,15,NULL,0);
INSERT INTO "boards" VALUES(3,2,1,NULL,'offer',NULL,'15',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(4,2,1,NULL,'table',NULL,'16',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(5,3,1,NULL,'offer',NULL,'18',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(6,3,1,NULL,'table',NULL,'19',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(7,4,1,NULL,'offer',NULL,'21',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(8,4,1,NULL,'table',NULL,'22',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(9,5,1,NULL,'offer',NULL,'24',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(10,5,2,NULL,'offer',1,'25',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(11,5,1,NULL,'table',0,'27',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(12,5,2,NULL,'table',1,'26',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(13,6,1,NULL,'offer',NULL,'30',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(14,6,1,NULL,'table',NULL,'31',0,5,5,0,5,NULL,0);
INSERT INTO "boards" VALUES(15,7,1,NULL,'offer',NULL,'51',0,2,2,2,2,NULL,0);
INSERT INTO "boards" VALUES(16,8,1,NULL,'offer',NULL,'37',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(17,9,1,NULL,'offer',NULL,'38',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(18,10,1,NULL,'offer',NULL,'39',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(19,11,4,NULL,'offer',NULL,'40',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(20,12,4,NULL,'offer',0,'52',0,2,2,2,2,NULL,0);
INSERT INTO "boards" VALUES(21,12,5,NULL,'offer',1,'50',0,2,2,2,2,NULL,0);
INSERT INTO "boards" VALUES(22,13,3,NULL,'offer',NULL,'49',0,2,2,2,2,NULL,0);
INSERT INTO "boards" VALUES(23,14,6,NULL,'offer',NULL,NULL,0,2,2,2,0,1800000611.0,0);
INSERT INTO "boards" VALUES(24,15,1,NULL,'offer',NULL,'53',0,2,2,2,2,NULL,0);
INSERT INTO "boards" VALUES(25,16,8,NULL,'offer',NULL,'45',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(26,16,8,NULL,'table',NULL,'46',0,7,7,7,3,1800000611.0,0);
INSERT INTO "boards" VALUES(27,17,11,NULL,'offer',0,'72',0,1,1,0,1,NULL,0);
INSERT INTO "boards" VALUES(28,17,10,NULL,'offer',1,'74',0,1,1,0,1,NULL,0);
INSERT INTO "boards" VALUES(29,18,10,NULL,'offer',NULL,'76',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(30,19,10,NULL,'offer',NULL,'77',0,2,2,0,2,NULL,0);
INSERT INTO "boards" VALUES(31,20,10,NULL,'offer',NULL,'78',0,1,1,0,1,NULL,0);
INSERT INTO "boards" VALUES(32,21,12,'7','offer',NULL,'79',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(33,21,12,'7','table',NULL,'80',0,5,5,0,4,1800000621.0,0);
INSERT INTO "boards" VALUES(34,22,3,NULL,'offer',NULL,'81',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(35,22,3,NULL,'table',0,'82',0,2,2,0,3,NULL,0);
INSERT INTO "boards" VALUES(36,23,1,NULL,'offer',NULL,'83',0,3,3,0,3,NULL,0);
INSERT INTO "boards" VALUES(37,23,1,NULL,'table',NULL,'87',0,6,5,6,6,NULL,0);
CREATE TABLE cards (
	kind VARCHAR NOT NULL, 
	subject INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	message_id VARCHAR NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (kind, subject, chat_id), 
	CONSTRAINT fk_cards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id)
);
INSERT INTO "cards" VALUES('signup',2,11,'58');
INSERT INTO "cards" VALUES('signup',2,10,'59');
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
INSERT INTO "chats" VALUES(12,'discord','forum',5,NULL,0,NULL,0,NULL,NULL);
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
INSERT INTO "club_codes" VALUES(2,'C42SHRKGY4EJ',10,NULL,1800004221.0,NULL,NULL,NULL);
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
INSERT INTO "communities" VALUES(5,'discord','other server',NULL,1);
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
INSERT INTO "events" VALUES(21,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(21,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [6, 5]}');
INSERT INTO "events" VALUES(21,3,1800000621.0,'{"kind": "play", "seat": 0, "roll": [6, 5], "steps": [[24, 19, 5, 0], [19, 13, 6, 0]], "automatic": true}');
INSERT INTO "events" VALUES(21,4,1800000621.0,'{"kind": "roll", "seat": 1, "roll": [4, 2]}');
INSERT INTO "events" VALUES(21,5,1800000621.0,'{"kind": "play", "seat": 1, "roll": [4, 2], "steps": [[24, 22, 2, 0], [22, 18, 4, 0]], "automatic": true}');
INSERT INTO "events" VALUES(21,6,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [2, 1]}');
INSERT INTO "events" VALUES(22,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(22,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(23,1,1800000621.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(23,2,1800000621.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(23,3,1800000621.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[8, 5, 3, 0], [6, 5, 1, 0]], "automatic": false}');
INSERT INTO "events" VALUES(23,4,1800000621.0,'{"kind": "roll", "seat": 1, "roll": [6, 5]}');
INSERT INTO "events" VALUES(21,7,1800000621.0,'{"kind": "play", "seat": 0, "roll": [6, 5], "steps": [[1, 0, 5, 0]], "automatic": false}');
INSERT INTO "events" VALUES(21,8,1800000621.0,'{"kind": "win", "seat": 0, "points": 1, "margin": 1, "victory": "borne_off"}');
INSERT INTO "events" VALUES(21,9,1800000621.0,'{"kind": "end", "winner": 0, "cause": "score"}');
CREATE TABLE guests (
	player_id INTEGER NOT NULL, 
	community_id INTEGER NOT NULL, 
	CONSTRAINT pk_guests PRIMARY KEY (player_id), 
	CONSTRAINT fk_guests_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_guests_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "guests" VALUES(11,3);
CREATE TABLE heartbeats (
	platform VARCHAR NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (platform)
);
INSERT INTO "heartbeats" VALUES('discord',1800000621.0);
INSERT INTO "heartbeats" VALUES('telegram',1800000621.0);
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
INSERT INTO "inline_invitations" VALUES('FRM706J8VHRR',7,'telegram','{"format": 1, "rules": {"variant": "tavla", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}',X'1CCBA08FE416C43A58E2188917FC0A242E587098CAD69E5B86BC75ED7849C91F',1800004221.0);
CREATE TABLE judgements (
	match_id INTEGER NOT NULL, 
	up_to INTEGER NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_judgements PRIMARY KEY (match_id, up_to), 
	CONSTRAINT fk_judgements_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "judgements" VALUES(16,3,'[{"engine": "bgsage", "seat": 0, "game": 1, "loss": 0.0, "counts": true, "luck": 0.23829756677150726, "chance": 0.5184251516673759, "mistake": null}]');
INSERT INTO "judgements" VALUES(21,6,'[{"engine": "deep_network", "seat": 0, "game": 1, "loss": 0.0, "counts": false, "luck": 0.054224130232637, "chance": 0.6193219414077704, "mistake": null}, {"engine": "deep_network", "seat": 1, "game": 1, "loss": 0.0, "counts": false, "luck": -0.05468598103941508, "chance": 0.6447190421222653, "mistake": null}]');
INSERT INTO "judgements" VALUES(23,4,'[{"engine": "bgsage", "seat": 0, "game": 1, "loss": 0.0, "counts": true, "luck": 0.23990613222122192, "chance": 0.5150205045515586, "mistake": null}]');
CREATE TABLE keys (
	name VARCHAR NOT NULL, 
	value BLOB NOT NULL, 
	CONSTRAINT pk_keys PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('bans',X'2877FD646199914539FEBF0B26A659B93B1B165EC982B0AA923414594033642B');
INSERT INTO "keys" VALUES('start link',X'68747470733A2F2F742E6D652F7368657368626573685F626F743F73746172743D');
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
INSERT INTO "ledger" VALUES(22,12,21,0,'result',0,10.0,1510.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(23,13,21,1,'result',0,-10.0,1490.0,1800000621.0,0);
INSERT INTO "ledger" VALUES(24,14,21,0,'result',0,10.0,1510.0,1800000621.0,1);
INSERT INTO "ledger" VALUES(25,15,21,1,'result',0,-10.0,1490.0,1800000621.0,1);
CREATE TABLE "link_codes" (
	code VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	claimant_id INTEGER, 
	CONSTRAINT pk_link_codes PRIMARY KEY (code), 
	CONSTRAINT fk_link_codes_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_link_codes_claimant_id FOREIGN KEY(claimant_id) REFERENCES players (id)
);
INSERT INTO "link_codes" VALUES('EWAE9W32W1G5',2,1800001211.0,NULL);
CREATE TABLE link_keys (
	player_id INTEGER NOT NULL, 
	secret BLOB NOT NULL, 
	CONSTRAINT pk_link_keys PRIMARY KEY (player_id), 
	CONSTRAINT fk_link_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "link_keys" VALUES(1,X'909DE9D7A9E56FE854A12E8309698B283C7D9D258CA9686A2BCB1BF37060B3D9');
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
	ended_at DOUBLE, level VARCHAR, engine VARCHAR, awaits_computer BOOLEAN DEFAULT 0 NOT NULL, judged INTEGER DEFAULT '0' NOT NULL, failed_moves INTEGER DEFAULT '0' NOT NULL, adjournment JSON, earlier_seeds JSON, forgiven JSON, away_until JSON, on_page JSON, report JSON, 
	CONSTRAINT pk_matches PRIMARY KEY (id), 
	CONSTRAINT fk_matches_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_matches_rematch_of FOREIGN KEY(rematch_of) REFERENCES matches (id), 
	CONSTRAINT uq_matches_code UNIQUE (code)
);
INSERT INTO "matches" VALUES(1,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": false, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 8], "game": 2, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [6, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [1, "stopped"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 15, "warning_repeated": false}',X'36257B541127EF9858EE2786A5BE2C03E395801D805A4E0F2EF2AFFA6154B3C2','2',NULL,NULL,11,15,19,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,1,1800000000.0,1800000000.0,NULL,NULL,0,19,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'4D83A73265E84D94B8C8DC628D59552F7CD0EFF3A630C6D3173DBDF05C547E91','17',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(3,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'A62CDA58FADE5B04BE076A2B0EED9CC19267D51A683446ED90217040D94D7925','20',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(4,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'D0E00CEAA7285A5580B3E0221064CA3A85DF08CF4A0146DA81867EC53A5BCD31','23',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(5,NULL,'finished','invitation','17A708WGYNCP','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [1, "gave_up"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'F10DD31BC109726B5EADC06443F74181D3ECBB5D00E77D7750FD34CB58D7373A','29',NULL,NULL,2,5,3,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,1,1800000000.0,1800000000.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(6,1,'aborted','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 5, "per": "decision", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [null, "no_show"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'9FA489CE311D6EE7D818A7946C76205B6E566D4C796E651E52B1D300A72F5F8E','35',NULL,NULL,2,5,3,1800000005.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000000.0,1800000005.0,NULL,NULL,0,3,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(7,1,'offered','round',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'0E4ED1AFD8BCB1B54AB2427CFAA7FCCEFD7B5425F23771EEB92C30D8C2D4B95B','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null','discord',1800000621.0,1800087021.0,NULL,1800000010.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(8,1,'withdrawn','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'166341BDF73E1B62A4226389627EB0FE7B86C1D11622034E37BFB81E3C67A130','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000010.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(9,1,'declined','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'97A6FBB8713038C13433F1B9794026DC7AC0866D594615690F819BE82599DD39','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000010.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(10,1,'expired','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 9, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'A7B338662AD1DE5924273E7159CABD0A2DED230242CE94BD8598682A8D2E633F','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000010.0,1800000610.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(11,NULL,'paired','seek',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'DA23AD8206C3980E5E54382817D62968716C08F1E7C2B543389CE019CA3934FF','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,NULL,1800000611.0,1800000611.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(12,NULL,'offered','pairing',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'67348CB1DA574B2C4A1045C826844F765CDCBA4F92D53BB0E46C88F6257DAC6C','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(13,NULL,'offered','seek',NULL,'{"format": 1, "rules": {"variant": "tavla", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'F9009F0CC8A0DA039FA650EE45A02A76F571B022881C3CB40DCD5D653427F686','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800000626.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(14,1,'offered','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'858F41C7214E9C842DDA863897439D58A3C099CF59DD61541FA6A6A346A60997','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(15,1,'offered','challenge',NULL,'{"format": 1, "rules": {"variant": "nackgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'C7A6424821888CBD235C9D575411628A34DED7B47A3D3074966DF2D217985513','','dee_plays',NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087011.0,NULL,1800000611.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(16,2,'running','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 7, "warning_repeated": false}',X'D4126848456C3F7ADDECAD767DBB22D525EC6BD567D523239CFDAD4FCFC58E0D','',NULL,NULL,100002,7,3,1800000621.0,60.0,NULL,0,'[0.0, 0.0]','discord',1800000617.0,1800605417.0,NULL,1800000611.0,NULL,NULL,NULL,0,3,0,'{"since": 1800000617.0, "told": [true, true], "came_back": [false, false], "is_over": false, "number": 1}','[{"seed": "bee64941faec72317da3ab5e43c69ee1b142732ff32aca9db84614880e30548b", "salt": "61", "game": 1, "throws": 1}]',NULL,'[null, 1801210211.0]',NULL,NULL);
INSERT INTO "matches" VALUES(17,3,'offered','fixture',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'F1A501E4C2DDC27FC6E640478BF2CE182C9AE799ADAAC6F462ED5525E92A85BA','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087021.0,NULL,1800000621.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(18,3,'recorded','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'0AC9F57FB317B2DC8EDAB7C32F9C8052EE82E09A1B1C1D81C7F88F01B5BCBF0C','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": [1, 0], "is_imported": false, "is_void": false, "event": 3, "round": 1}');
INSERT INTO "matches" VALUES(19,3,'recorded','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 60, "per": "step", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 2, "warning_repeated": false}',X'9D4D0F9E3551EE081351497F01F311931D1E1BF078356E5325DE1401AD05CE79','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": [7, 3], "is_imported": false, "is_void": false, "event": null, "round": null}');
INSERT INTO "matches" VALUES(20,3,'offered','report',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 0, "warning_repeated": false}',X'1647B60AFCE95B08956D168714CC5C4651127677DEBFC15651A099D17A47D72B','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800087021.0,NULL,1800000621.0,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'{"winner": 0, "score": null, "is_imported": false, "is_void": false, "event": 3, "round": 3}');
INSERT INTO "matches" VALUES(21,5,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "narde", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [1, 0], "game": 1, "mine": [14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "theirs": [15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 4, "resignation": null, "has_offered": [false, false], "ending": [0, "score"]}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 5, "warning_repeated": false}',X'2D23F8222C720F6D475EEF8D7547FFD511655C61695BAED9F69396AC45871E94','93',NULL,NULL,2,5,9,1800000621.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000621.0,1800000621.0,NULL,NULL,0,6,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(22,NULL,'running','computer',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 0, "per": "decision", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": false, "has_acted": [false, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [], "picked": null, "undo_to": [], "completed_at": null, "since": 3, "warning_repeated": false}',X'E81E3FE0D6645839D65827494EDFC6D0D10DFDE568B8CAE2F7308CBB6F675BE1','94',NULL,NULL,1,3,2,1800000621.0,NULL,NULL,0,'null','discord',1800000621.0,1800605421.0,NULL,1800000621.0,NULL,'medium','heuristic',0,2,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(23,1,'running','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 12, "per": "turn", "reserve": 120, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 2, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [[24, 18, 6, 0]], "picked": null, "undo_to": [0], "completed_at": null, "since": 5, "warning_repeated": false}',X'E96C774252A71080876118E92FE0FFD1219539252C7F138E1B3E9219F27D5CD0','96',NULL,NULL,3,6,4,1800000621.0,852.0,1800001473.0,0,'[840.0, 840.0]','discord',1800000621.0,1800001189.0,NULL,1800000621.0,NULL,NULL,NULL,0,4,0,NULL,NULL,NULL,NULL,'[true, false]',NULL);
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
INSERT INTO "notices" VALUES(17,16,NULL,8,NULL,'restored',100002,1800605421.0,NULL);
INSERT INTO "notices" VALUES(54,21,NULL,12,'7','result',2,1800605421.0,NULL);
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
INSERT INTO "pending_imports" VALUES(1,3,8,'d630aa97f7c0272227cee186c1099e89a80160422c418c446c7607e5796f8f17',1800001521.0,X'6E616D652C726174696E670A4964612C313630300A');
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
INSERT INTO "players" VALUES(12,'Sheshbesh (medium)',NULL,NULL,'medium',0);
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
INSERT INTO "pools" VALUES(4,5,'narde',1);
INSERT INTO "pools" VALUES(5,NULL,'narde',1);
CREATE TABLE puzzles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	match_id INTEGER, 
	variant VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	attempts INTEGER NOT NULL, 
	missed BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	CONSTRAINT fk_puzzles_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_puzzles_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "puzzles" VALUES(1,2,NULL,'backgammon','{"rules": {"variant": "backgammon", "length": 7, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 2, 1, 2, 0, 2, 3, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0], "theirs": [0, 2, 3, 0, 2, 3, 3, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "mover": 0, "roll": [6, 6], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 31, "throws": 33, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[22, 16, 6, 0], [22, 16, 6, 0], [11, 5, 6, 0], [8, 2, 6, 0]], -0.57336, [0.3079, 0.0051, 0.0001, 0.0044, 0.0001]], [[[22, 16, 6, 0], [22, 16, 6, 0], [8, 2, 6, 0], [7, 1, 6, 0]], -0.69989, [0.2806, 0.0037, 0.0001, 0.0044, 0.0001]], [[[22, 16, 6, 0], [22, 16, 6, 0], [11, 5, 6, 0], [7, 1, 6, 0]], -0.72863, [0.2774, 0.0037, 0.0001, 0.0112, 0.0004]], [[[22, 16, 6, 0], [16, 10, 6, 0], [11, 5, 6, 0], [10, 4, 6, 0]], -1.0, [0.2146, 0.0246, 0.0007, 0.0352, 0.0009]]], "cube": null}',1,0,NULL);
INSERT INTO "puzzles" VALUES(2,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": true, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["beaver", 0.74901, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["take", 0.3745, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["drop", -1.0, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]]], "cube": [0.13535842930737996, -0.3745025505021765]}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(3,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.22058, [0.5519, 0.1709, 0.0084, 0.1166, 0.0057]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.00728, [0.4965, 0.1413, 0.007, 0.1385, 0.0067]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02464, [0.491, 0.1434, 0.0074, 0.1415, 0.008]], [[[6, 5, 1, 0], [5, 2, 3, 0]], -0.17948, [0.4561, 0.1233, 0.006, 0.161, 0.0094]]], "cube": null}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(4,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [4, 2], "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 22, 2, 1], [6, 2, 4, 0]], 0.24256, [0.611, 0.2302, 0.0207, 0.0944, 0.0037]], [[[24, 22, 2, 1], [13, 9, 4, 0]], 0.05716, [0.5632, 0.1924, 0.0156, 0.1216, 0.007]], [[[24, 22, 2, 1], [24, 20, 4, 0]], 0.05358, [0.5669, 0.1719, 0.0122, 0.1119, 0.005]], [[[13, 11, 2, 0], [13, 9, 4, 0]], -0.1465, [0.5113, 0.1677, 0.0115, 0.167, 0.0141]]], "cube": null}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(5,1,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": null, "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.45245, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]], ["double", 0.20938, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]]], "cube": [0.452448308467865, 0.2093781679868698]}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(6,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.13536, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]], ["double", -0.74901, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]]], "cube": [0.13535842930737996, -0.3745025505021765]}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(7,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [18, 13, 5, 0]], -0.10048, [0.5316, 0.1247, 0.0057, 0.1313, 0.0036]], [[[13, 8, 5, 0], [24, 18, 6, 0]], -0.12551, [0.5194, 0.1348, 0.0071, 0.1374, 0.0049]], [[[13, 8, 5, 0], [13, 7, 6, 0]], -0.132, [0.5089, 0.152, 0.0085, 0.1353, 0.0078]], [[[8, 3, 5, 0], [8, 2, 6, 0]], -0.45245, [0.4268, 0.1213, 0.0065, 0.2117, 0.0196]]], "cube": null}',0,0,1800000621.0);
INSERT INTO "puzzles" VALUES(8,2,1,'backgammon','{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.17948, [0.544, 0.1608, 0.0094, 0.1233, 0.006]], ["double", -0.10455, [0.544, 0.1608, 0.0094, 0.1233, 0.006]]], "cube": [0.17947591841220856, -0.052273623645305634]}',0,0,1800000621.0);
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
INSERT INTO "ratings" VALUES(12,4,1,1510.0,1,1,0,1);
INSERT INTO "ratings" VALUES(13,4,3,1490.0,1,0,1,1);
INSERT INTO "ratings" VALUES(14,5,1,1510.0,1,1,0,1);
INSERT INTO "ratings" VALUES(15,5,3,1490.0,1,0,1,1);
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
INSERT INTO "receipts" VALUES('telegram','63',1800000621.0);
INSERT INTO "receipts" VALUES('discord','65',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','66',1800000621.0);
INSERT INTO "receipts" VALUES('discord','67',1800000621.0);
INSERT INTO "receipts" VALUES('discord','68',1800000621.0);
INSERT INTO "receipts" VALUES('discord','69',1800000621.0);
INSERT INTO "receipts" VALUES('discord','70',1800000621.0);
INSERT INTO "receipts" VALUES('discord','72',1800000621.0);
INSERT INTO "receipts" VALUES('discord','73',1800000621.0);
INSERT INTO "receipts" VALUES('discord','74',1800000621.0);
INSERT INTO "receipts" VALUES('discord','75',1800000621.0);
INSERT INTO "receipts" VALUES('discord','76',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','77',1800000621.0);
INSERT INTO "receipts" VALUES('discord','78',1800000621.0);
INSERT INTO "receipts" VALUES('discord','79',1800000621.0);
INSERT INTO "receipts" VALUES('discord','80',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','81',1800000621.0);
INSERT INTO "receipts" VALUES('discord','82',1800000621.0);
INSERT INTO "receipts" VALUES('discord','83',1800000621.0);
INSERT INTO "receipts" VALUES('discord','84',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','85',1800000621.0);
INSERT INTO "receipts" VALUES('discord','86',1800000621.0);
INSERT INTO "receipts" VALUES('discord','87',1800000621.0);
INSERT INTO "receipts" VALUES('telegram','88',1800000621.0);
INSERT INTO "receipts" VALUES('discord','89',1800000621.0);
INSERT INTO "receipts" VALUES('discord','90',1800000621.0);
INSERT INTO "receipts" VALUES('discord','91',1800000621.0);
INSERT INTO "receipts" VALUES('discord','92',1800000621.0);
INSERT INTO "receipts" VALUES('discord','93',1800000621.0);
INSERT INTO "receipts" VALUES('discord','94',1800000621.0);
INSERT INTO "receipts" VALUES('discord','95',1800000621.0);
INSERT INTO "receipts" VALUES('discord','96',1800000621.0);
INSERT INTO "receipts" VALUES('discord','97',1800000621.0);
INSERT INTO "receipts" VALUES('discord','98',1800000621.0);
INSERT INTO "receipts" VALUES('discord','99',1800000621.0);
INSERT INTO "receipts" VALUES('discord','100',1800000621.0);
CREATE TABLE reviews (
	match_id INTEGER NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (match_id), 
	CONSTRAINT fk_reviews_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "reviews" VALUES(1,'{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "engine": "bgsage", "performances": [{"lost": 2.7811864384801295, "decisions": 5, "luck": 0.35560725111928254, "blunders": 4, "errors": 0, "doubtful": 0}, {"lost": 1.5203514230586583, "decisions": 4, "luck": -0.07883865567338136, "blunders": 3, "errors": 0, "doubtful": 0}], "course": [[0.456, 0.456, 0.456, 0.573, 0.573, 0.573, 0.511, 0.52, 0.52]], "mistakes": [{"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": true, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["beaver", 0.74901, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["take", 0.3745, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]], ["drop", -1.0, [0.5195, 0.1672, 0.0107, 0.1661, 0.0132]]], "cube": [0.13535842930737996, -0.3745025505021765], "played": "drop"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.13536, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]], ["double", -0.74901, [0.4805, 0.1661, 0.0132, 0.1672, 0.0107]]], "cube": [0.13535842930737996, -0.3745025505021765], "played": "double"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [3, 1], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 0, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[6, 5, 1, 0], [8, 5, 3, 0]], 0.22058, [0.5519, 0.1709, 0.0084, 0.1166, 0.0057]], [[[24, 23, 1, 0], [13, 10, 3, 0]], -0.00728, [0.4965, 0.1413, 0.007, 0.1385, 0.0067]], [[[13, 10, 3, 0], [10, 9, 1, 0]], -0.02464, [0.491, 0.1434, 0.0074, 0.1415, 0.008]], [[[6, 5, 1, 0], [5, 2, 3, 0]], -0.17948, [0.4561, 0.1233, 0.006, 0.161, 0.0094]]], "cube": null, "played": [[6, 5, 1, 0], [5, 2, 3, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [4, 2], "cube": 8, "cube_owner": 1, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 22, 2, 1], [6, 2, 4, 0]], 0.24256, [0.611, 0.2302, 0.0207, 0.0944, 0.0037]], [[[24, 22, 2, 1], [13, 9, 4, 0]], 0.05716, [0.5632, 0.1924, 0.0156, 0.1216, 0.007]], [[[24, 22, 2, 1], [24, 20, 4, 0]], 0.05358, [0.5669, 0.1719, 0.0122, 0.1119, 0.005]], [[[13, 11, 2, 0], [13, 9, 4, 0]], -0.1465, [0.5113, 0.1677, 0.0115, 0.167, 0.0141]]], "cube": null, "played": [[13, 9, 4, 0], [13, 11, 2, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [18, 13, 5, 0]], -0.10048, [0.5316, 0.1247, 0.0057, 0.1313, 0.0036]], [[[13, 8, 5, 0], [24, 18, 6, 0]], -0.12551, [0.5194, 0.1348, 0.0071, 0.1374, 0.0049]], [[[13, 8, 5, 0], [13, 7, 6, 0]], -0.132, [0.5089, 0.152, 0.0085, 0.1353, 0.0078]], [[[8, 3, 5, 0], [8, 2, 6, 0]], -0.45245, [0.4268, 0.1213, 0.0065, 0.2117, 0.0196]]], "cube": null, "played": [[8, 2, 6, 0], [8, 3, 5, 0]]}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": null, "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.17948, [0.544, 0.1608, 0.0094, 0.1233, 0.006]], ["double", -0.10455, [0.544, 0.1608, 0.0094, 0.1233, 0.006]]], "cube": [0.17947591841220856, -0.052273623645305634], "played": "double"}, {"rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 1, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 1, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": null, "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 2, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [["no_double", 0.45245, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]], ["double", 0.20938, [0.5732, 0.2116, 0.0196, 0.1212, 0.0065]]], "cube": [0.452448308467865, 0.2093781679868698], "played": "double"}]}');
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	tally JSON, performance JSON, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 1, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 6}','{"lost": 2.7811864384801295, "decisions": 5, "luck": 0.35560725111928254, "blunders": 4, "errors": 0, "doubtful": 0}');
INSERT INTO "seats" VALUES(1,1,2,'{"variant": "backgammon", "games_won": 1, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 11}','{"lost": 1.5203514230586583, "decisions": 4, "luck": -0.07883865567338136, "blunders": 3, "errors": 0, "doubtful": 0}');
INSERT INTO "seats" VALUES(2,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(2,1,2,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(3,0,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(3,1,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(4,0,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(4,1,4,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(5,0,2,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(5,1,3,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(6,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(6,1,2,NULL,NULL);
INSERT INTO "seats" VALUES(7,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(7,1,2,NULL,NULL);
INSERT INTO "seats" VALUES(8,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(8,1,2,NULL,NULL);
INSERT INTO "seats" VALUES(9,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(9,1,2,NULL,NULL);
INSERT INTO "seats" VALUES(10,0,3,NULL,NULL);
INSERT INTO "seats" VALUES(11,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(12,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(12,1,2,NULL,NULL);
INSERT INTO "seats" VALUES(13,0,3,NULL,NULL);
INSERT INTO "seats" VALUES(14,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(15,0,3,NULL,NULL);
INSERT INTO "seats" VALUES(16,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(16,1,6,NULL,NULL);
INSERT INTO "seats" VALUES(17,0,9,NULL,NULL);
INSERT INTO "seats" VALUES(17,1,8,NULL,NULL);
INSERT INTO "seats" VALUES(18,0,10,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(18,1,9,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(19,0,10,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(19,1,11,'{"variant": "backgammon", "games_won": 0, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}',NULL);
INSERT INTO "seats" VALUES(20,0,10,NULL,NULL);
INSERT INTO "seats" VALUES(20,1,8,NULL,NULL);
INSERT INTO "seats" VALUES(21,0,1,'{"variant": "narde", "games_won": 1, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 2, "doubles": 0, "spots": 14}',NULL);
INSERT INTO "seats" VALUES(21,1,3,'{"variant": "narde", "games_won": 0, "games_lost": 1, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 6}',NULL);
INSERT INTO "seats" VALUES(22,0,3,NULL,NULL);
INSERT INTO "seats" VALUES(22,1,12,NULL,NULL);
INSERT INTO "seats" VALUES(23,0,1,NULL,NULL);
INSERT INTO "seats" VALUES(23,1,2,NULL,NULL);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	creator_id INTEGER NOT NULL, 
	format VARCHAR NOT NULL, 
	terms JSON NOT NULL, 
	stage VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, name VARCHAR, "plan" JSON, schedule JSON, paused_at DOUBLE, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_tournaments_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tournaments" VALUES(1,1,NULL,1,'knockout','{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000010.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": null, "reach": null, "deadline": null, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false}',NULL,NULL);
INSERT INTO "tournaments" VALUES(2,10,NULL,8,'swiss','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','signup',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": null, "reach": null, "deadline": null, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false}','{"zone": "Europe/Istanbul", "local": "2027-01-15T19:00:00", "is_weekly": true, "not_before": 1800028800.0, "is_reminded": true, "check_in_seen_at": null, "misses": 0}',NULL);
INSERT INTO "tournaments" VALUES(3,10,NULL,8,'league','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": 2419200, "reach": null, "deadline": 1802419821.0, "reminded_at": 1800000621.0, "seen_at": 1800000621.0, "missed_start_at": 0, "is_ended": false}',NULL,NULL);
INSERT INTO "tournaments" VALUES(4,10,NULL,8,'ladder','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0, "fixed_reserve": 0, "warns_first": false}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000621.0,NULL,'{"rounds": null, "final": null, "ready": null, "is_over_the_board": false, "divisions": null, "promoted": null, "season": 1, "follows": null, "period": 1209600, "reach": 3, "deadline": 1800605421.0, "reminded_at": 0, "seen_at": 0, "missed_start_at": 0, "is_ended": false}',NULL,NULL);
CREATE TABLE uploads (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id), 
	CONSTRAINT fk_uploads_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "uploads" VALUES(1,1,'d7ca7c062d5ddbacd497ccb2','{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "engine": "bgsage", "performances": [{"lost": 0.017628192901611328, "decisions": 2, "luck": 0.05604363315635257, "blunders": 0, "errors": 0, "doubtful": 0}, {"lost": 0.33647769689559937, "decisions": 2, "luck": 0.1878348340590795, "blunders": 2, "errors": 0, "doubtful": 0}], "course": [[0.498, 0.494, 0.522, 0.589]], "mistakes": [{"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 6], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 1, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[24, 18, 6, 0], [24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.25222, [0.6261, 0.1462, 0.0061, 0.0775, 0.0023]], [[[24, 18, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.09743, [0.5487, 0.1598, 0.0103, 0.1363, 0.0049]], [[[24, 18, 6, 0], [24, 18, 6, 0], [8, 2, 6, 0], [8, 2, 6, 0]], 0.05382, [0.5269, 0.1364, 0.0066, 0.1224, 0.0044]], [[[13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]], 0.01237, [0.5062, 0.1599, 0.0096, 0.1407, 0.0073]]], "cube": null, "played": [[13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0], [13, 7, 6, 0]]}, {"rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true, "hit_and_run": true, "last_roll": false, "pass_block": false}, "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 4, 2, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 3, "throws": 0, "resignation": null, "has_offered": [false, false], "ending": null}, "engine": "bgsage", "options": [[[[25, 23, 2, 0], [24, 18, 6, 0]], -0.08142, [0.4593, 0.1359, 0.0099, 0.1675, 0.0094]], [[[25, 23, 2, 0], [8, 2, 6, 0]], -0.17805, [0.411, 0.126, 0.0081, 0.1794, 0.0121]]], "cube": null, "played": [[25, 23, 2, 0], [8, 2, 6, 0]]}], "players": ["Left", "Right"], "skipped": 0}',1800000611.0);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',12);
INSERT INTO "sqlite_sequence" VALUES('boards',37);
INSERT INTO "sqlite_sequence" VALUES('notices',54);
INSERT INTO "sqlite_sequence" VALUES('puzzles',8);
INSERT INTO "sqlite_sequence" VALUES('club_codes',2);
INSERT INTO "sqlite_sequence" VALUES('ended_seasons',1);
INSERT INTO "sqlite_sequence" VALUES('pending_imports',1);
COMMIT;
