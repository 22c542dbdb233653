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
INSERT INTO "accounts" VALUES('discord','ben',1,'Ben',NULL);
INSERT INTO "accounts" VALUES('discord','ada',2,'Ada',NULL);
INSERT INTO "accounts" VALUES('discord','cem',3,'Cem',NULL);
INSERT INTO "accounts" VALUES('telegram','555',4,'Tim',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bans (
	community_id INTEGER NOT NULL, 
	digest BLOB NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (community_id, digest), 
	CONSTRAINT fk_bans_community_id FOREIGN KEY(community_id) REFERENCES communities (id)
);
INSERT INTO "bans" VALUES(1,X'7B5F83B9F03BACB5DC72FF121031350AD6E975379A507162733994D2EE5143FA');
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
	behind_since DOUBLE, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'offer',NULL,'1',0,3,3,0,3,NULL);
INSERT INTO "boards" VALUES(2,1,1,NULL,'table',NULL,'10',0,12,12,11,12,NULL);
INSERT INTO "boards" VALUES(3,2,1,NULL,'offer',NULL,'12',0,3,3,0,3,NULL);
INSERT INTO "boards" VALUES(4,2,1,NULL,'table',NULL,'17',0,7,7,7,7,NULL);
INSERT INTO "boards" VALUES(5,3,1,NULL,'offer',NULL,'18',0,3,3,0,3,NULL);
INSERT INTO "boards" VALUES(6,3,2,NULL,'offer',1,'20',0,3,3,0,3,NULL);
INSERT INTO "boards" VALUES(7,3,1,NULL,'table',0,'19',0,2,2,0,3,NULL);
INSERT INTO "boards" VALUES(8,3,2,NULL,'table',1,'21',0,2,2,0,3,NULL);
INSERT INTO "boards" VALUES(9,4,1,NULL,'offer',NULL,'23',0,2,2,0,2,NULL);
INSERT INTO "boards" VALUES(10,5,1,NULL,'offer',NULL,'24',0,1,1,0,1,NULL);
INSERT INTO "boards" VALUES(11,6,1,NULL,'offer',NULL,'25',0,1,1,0,1,NULL);
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform VARCHAR NOT NULL, 
	external_id VARCHAR NOT NULL, 
	community_id INTEGER, 
	owner_id INTEGER, 
	lost BOOLEAN NOT NULL, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT fk_chats_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_chats_owner_id FOREIGN KEY(owner_id) REFERENCES players (id), 
	CONSTRAINT uq_chats_platform_external_id UNIQUE (platform, external_id)
);
INSERT INTO "chats" VALUES(1,'discord','group',1,NULL,0);
INSERT INTO "chats" VALUES(2,'telegram','555',NULL,4,0);
CREATE TABLE communities (
	id INTEGER NOT NULL, 
	platform VARCHAR NOT NULL, 
	external_id VARCHAR NOT NULL, 
	settings JSON, 
	season INTEGER NOT NULL, 
	CONSTRAINT pk_communities PRIMARY KEY (id), 
	CONSTRAINT uq_communities_platform_external_id UNIQUE (platform, external_id)
);
INSERT INTO "communities" VALUES(1,'discord','server','{"defaults": "bg 3 live"}',1);
CREATE TABLE entrants (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	seed INTEGER, 
	has_left BOOLEAN NOT NULL, 
	CONSTRAINT pk_entrants PRIMARY KEY (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "entrants" VALUES(1,1,2,1,0);
INSERT INTO "entrants" VALUES(2,1,1,2,0);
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
INSERT INTO "events" VALUES(1,3,1800000000.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[8, 5, 3, 0], [6, 5, 1, 0]], "automatic": false}');
INSERT INTO "events" VALUES(1,4,1800000000.0,'{"kind": "double", "seat": 1, "value": 2}');
INSERT INTO "events" VALUES(1,5,1800000000.0,'{"kind": "take", "seat": 0}');
INSERT INTO "events" VALUES(1,6,1800000000.0,'{"kind": "roll", "seat": 1, "roll": [6, 5]}');
INSERT INTO "events" VALUES(1,7,1800000000.0,'{"kind": "offer", "seat": 1, "margin": 1}');
INSERT INTO "events" VALUES(1,8,1800000000.0,'{"kind": "decline", "seat": 0}');
INSERT INTO "events" VALUES(1,9,1800000000.0,'{"kind": "play", "seat": 1, "roll": [6, 5], "steps": [[24, 18, 6, 0], [18, 13, 5, 0]], "automatic": false}');
INSERT INTO "events" VALUES(1,10,1800000000.0,'{"kind": "double", "seat": 0, "value": 4}');
INSERT INTO "events" VALUES(1,11,1800000000.0,'{"kind": "drop", "seat": 1}');
INSERT INTO "events" VALUES(1,12,1800000000.0,'{"kind": "win", "seat": 0, "points": 2, "margin": 1, "victory": "dropped"}');
INSERT INTO "events" VALUES(1,13,1800000000.0,'{"kind": "game", "seat": 0, "number": 2, "score": [2, 0], "crawford": true, "throws": [[4, 2]]}');
INSERT INTO "events" VALUES(1,14,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [4, 2]}');
INSERT INTO "events" VALUES(1,15,1800000000.0,'{"kind": "end", "winner": 0, "cause": "gave_up"}');
INSERT INTO "events" VALUES(2,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(2,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [3, 1]}');
INSERT INTO "events" VALUES(2,3,1800000000.0,'{"kind": "play", "seat": 0, "roll": [3, 1], "steps": [[8, 5, 3, 0], [6, 5, 1, 0]], "automatic": false}');
INSERT INTO "events" VALUES(2,4,1800000000.0,'{"kind": "double", "seat": 1, "value": 2}');
INSERT INTO "events" VALUES(2,5,1800000000.0,'{"kind": "beaver", "seat": 0, "value": 4}');
INSERT INTO "events" VALUES(2,6,1800000000.0,'{"kind": "roll", "seat": 1, "roll": [6, 5]}');
INSERT INTO "events" VALUES(3,1,1800000000.0,'{"kind": "game", "seat": 0, "number": 1, "score": [0, 0], "crawford": false, "throws": [[3, 1]]}');
INSERT INTO "events" VALUES(3,2,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [6, 5]}');
INSERT INTO "events" VALUES(3,3,1800000000.0,'{"kind": "play", "seat": 0, "roll": [6, 5], "steps": [[24, 19, 5, 0], [19, 13, 6, 0]], "automatic": true}');
INSERT INTO "events" VALUES(3,4,1800000000.0,'{"kind": "roll", "seat": 1, "roll": [4, 2]}');
INSERT INTO "events" VALUES(3,5,1800000000.0,'{"kind": "play", "seat": 1, "roll": [4, 2], "steps": [[24, 22, 2, 0], [22, 18, 4, 0]], "automatic": true}');
INSERT INTO "events" VALUES(3,6,1800000000.0,'{"kind": "roll", "seat": 0, "roll": [6, 4]}');
CREATE TABLE heartbeats (
	platform VARCHAR NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (platform)
);
INSERT INTO "heartbeats" VALUES('discord',1800000000.0);
INSERT INTO "heartbeats" VALUES('telegram',1800000000.0);
CREATE TABLE keys (
	name VARCHAR NOT NULL, 
	value BLOB NOT NULL, 
	CONSTRAINT pk_keys PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('bans',X'FC2D03489AD8BF71A78F1FAA170B4A5886ED01C8D47CEE1910625AE6DB78213A');
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	rating_id INTEGER NOT NULL, 
	match_id INTEGER, 
	seat INTEGER, 
	kind VARCHAR NOT NULL, 
	absorbed BOOLEAN NOT NULL, 
	change DOUBLE NOT NULL, 
	points_after DOUBLE NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id), 
	CONSTRAINT fk_ledger_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_ledger_rating_id FOREIGN KEY(rating_id) REFERENCES ratings (id), 
	CONSTRAINT uq_ledger_match_id_rating_id_seat_kind UNIQUE (match_id, rating_id, seat, kind)
);
INSERT INTO "ledger" VALUES(1,2,1,0,'result',0,1.73205080756887710435e+01,1.51732050807568884915e+03,1800000000.0);
INSERT INTO "ledger" VALUES(2,1,1,1,'result',0,-1.73205080756887710435e+01,1.48267949192431115084e+03,1800000000.0);
INSERT INTO "ledger" VALUES(3,4,1,0,'result',0,1.73205080756887710435e+01,1.51732050807568884915e+03,1800000000.0);
INSERT INTO "ledger" VALUES(4,3,1,1,'result',0,-1.73205080756887710435e+01,1.48267949192431115084e+03,1800000000.0);
CREATE TABLE link_codes (
	code VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT pk_link_codes PRIMARY KEY (code), 
	CONSTRAINT fk_link_codes_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "link_codes" VALUES('0DJ7F9MMRFC7',4,1800000600.0);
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
	ended_at DOUBLE, 
	CONSTRAINT pk_matches PRIMARY KEY (id), 
	CONSTRAINT fk_matches_community_id FOREIGN KEY(community_id) REFERENCES communities (id), 
	CONSTRAINT fk_matches_rematch_of FOREIGN KEY(rematch_of) REFERENCES matches (id), 
	CONSTRAINT uq_matches_code UNIQUE (code)
);
INSERT INTO "matches" VALUES(1,1,'finished','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 60, "per": "step", "reserve": 0}, "rated": true, "has_acted": [true, true], "ready": [false, false], "state": {"score": [2, 0], "game": 2, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 0, "roll": [4, 2], "cube": 1, "cube_owner": null, "doubled": false, "crawford": true, "turns": 0, "throws": 1, "resignation": null, "has_offered": [false, false], "ending": [0, "gave_up"]}}','{"steps": [], "picked": null}',X'FEA4DB321A2CE70D66D774C26F722FF62C7BEF11949FD7172E7AD1A6D00373B9','4',NULL,NULL,8,12,15,1800000000.0,NULL,NULL,0,'null',NULL,NULL,NULL,0,1800000000.0,1800000000.0);
INSERT INTO "matches" VALUES(2,1,'running','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 0, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": true, "triples": true}, "clock": {"seconds": 86400, "per": "turn", "reserve": 0}, "rated": false, "has_acted": [true, true], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "theirs": [0, 0, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0], "mover": 1, "roll": [6, 5], "cube": 4, "cube_owner": 0, "doubled": false, "crawford": false, "turns": 1, "throws": 2, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [[24, 18, 6, 0]], "picked": null}',X'200E8645AD39668F767AAA1FA5E7F0B5115899097F8E014F3A1BB7D7AC32ACC0','16',NULL,NULL,4,7,6,1800000000.0,86400.0,1800086400.0,0,'[0.0, 0.0]','discord',1800000000.0,1800072000.0,NULL,1800000000.0,NULL);
INSERT INTO "matches" VALUES(3,NULL,'running','invitation','N11H4G7JGYBY','{"format": 1, "rules": {"variant": "narde", "length": 5, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 12, "per": "turn", "reserve": 120}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": {"score": [0, 0], "game": 1, "mine": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 14, 0], "theirs": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 14, 0], "mover": 0, "roll": [6, 4], "cube": 1, "cube_owner": null, "doubled": false, "crawford": false, "turns": 2, "throws": 4, "resignation": null, "has_offered": [false, false], "ending": null}}','{"steps": [], "picked": null}',X'06D062AC3DECB2E43792D4A7B6FCC97A5BBFFA4BA18E2EE2709C2D98FC108D6F','22',NULL,NULL,1,3,6,1800000000.0,612.0,1800000612.0,0,'[600.0, 600.0]','discord',1800000000.0,1800000408.0,NULL,1800000000.0,NULL);
INSERT INTO "matches" VALUES(4,1,'offered','round',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 60, "per": "step", "reserve": 0}, "rated": true, "has_acted": [false, false], "ready": [true, false], "state": null}','{"steps": [], "picked": null}',X'A181039359913BFF3C76DA1E7E6A52765C9A51AB1C9A343F3A95A61B2CFD9FDF','',NULL,NULL,0,2,0,0.0,NULL,NULL,0,'null','discord',1800000000.0,1800000600.0,NULL,1800000000.0,NULL);
INSERT INTO "matches" VALUES(5,1,'offered','seek',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 60, "per": "step", "reserve": 0}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null}',X'274FA749AEF356F0D0EE1B36C07EBD1FD412E130598E913FB19CF701302D868E','',NULL,NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800000015.0,NULL,1800000000.0,NULL);
INSERT INTO "matches" VALUES(6,1,'offered','challenge',NULL,'{"format": 1, "rules": {"variant": "backgammon", "length": 3, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 60, "per": "step", "reserve": 0}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','{"steps": [], "picked": null}',X'91449AFDBF5E071E250C87B5E757F1FB2A3C60804ADA71B93D9A41564535423D','','somebody',NULL,0,1,0,0.0,NULL,NULL,0,'null',NULL,NULL,1800000600.0,NULL,1800000000.0,NULL);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER, 
	tournament_id INTEGER, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	kind VARCHAR NOT NULL, 
	decision INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT fk_notices_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_notices_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_notices_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "notices" VALUES(3,1,NULL,1,NULL,'result',9,1800000600.0);
CREATE TABLE pairings (
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	first_id INTEGER, 
	second_id INTEGER, 
	match_id INTEGER, 
	winner_id INTEGER, 
	decided BOOLEAN NOT NULL, 
	CONSTRAINT pk_pairings PRIMARY KEY (tournament_id, round, slot), 
	CONSTRAINT fk_pairings_first_id FOREIGN KEY(first_id) REFERENCES entrants (id), 
	CONSTRAINT fk_pairings_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_pairings_second_id FOREIGN KEY(second_id) REFERENCES entrants (id), 
	CONSTRAINT fk_pairings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_pairings_winner_id FOREIGN KEY(winner_id) REFERENCES entrants (id), 
	CONSTRAINT uq_pairings_match_id UNIQUE (match_id)
);
INSERT INTO "pairings" VALUES(1,1,0,1,2,4,NULL,0);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	client_language VARCHAR, 
	settings JSON
);
INSERT INTO "players" VALUES(1,'Ben',NULL,'{"theme": "walnut"}');
INSERT INTO "players" VALUES(2,'Ada',NULL,NULL);
INSERT INTO "players" VALUES(3,'Cem',NULL,NULL);
INSERT INTO "players" VALUES(4,'Tim',NULL,NULL);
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
INSERT INTO "ratings" VALUES(1,1,1,1.48267949192431115084e+03,3,0,1,1);
INSERT INTO "ratings" VALUES(2,1,2,1.51732050807568884915e+03,3,1,0,1);
INSERT INTO "ratings" VALUES(3,2,1,1.48267949192431115084e+03,3,0,1,1);
INSERT INTO "ratings" VALUES(4,2,2,1.51732050807568884915e+03,3,1,0,1);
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
INSERT INTO "receipts" VALUES('discord','14',1800000000.0);
INSERT INTO "receipts" VALUES('discord','15',1800000000.0);
INSERT INTO "receipts" VALUES('discord','16',1800000000.0);
INSERT INTO "receipts" VALUES('discord','17',1800000000.0);
INSERT INTO "receipts" VALUES('discord','18',1800000000.0);
INSERT INTO "receipts" VALUES('discord','19',1800000000.0);
INSERT INTO "receipts" VALUES('discord','20',1800000000.0);
INSERT INTO "receipts" VALUES('discord','21',1800000000.0);
INSERT INTO "receipts" VALUES('telegram','22',1800000000.0);
INSERT INTO "receipts" VALUES('discord','23',1800000000.0);
INSERT INTO "receipts" VALUES('discord','24',1800000000.0);
INSERT INTO "receipts" VALUES('discord','25',1800000000.0);
INSERT INTO "receipts" VALUES('discord','26',1800000000.0);
INSERT INTO "receipts" VALUES('discord','27',1800000000.0);
INSERT INTO "receipts" VALUES('discord','28',1800000000.0);
INSERT INTO "receipts" VALUES('telegram','29',1800000000.0);
INSERT INTO "receipts" VALUES('discord','30',1800000000.0);
INSERT INTO "receipts" VALUES('discord','31',1800000000.0);
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	tally JSON, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,2,'{"variant": "backgammon", "games_won": 1, "games_lost": 0, "gammons_won": 0, "gammons_lost": 0, "rolls": 0, "doubles": 0, "spots": 0}');
INSERT INTO "seats" VALUES(1,1,1,'{"variant": "backgammon", "games_won": 0, "games_lost": 1, "gammons_won": 0, "gammons_lost": 0, "rolls": 1, "doubles": 0, "spots": 11}');
INSERT INTO "seats" VALUES(2,0,2,NULL);
INSERT INTO "seats" VALUES(2,1,3,NULL);
INSERT INTO "seats" VALUES(3,0,1,NULL);
INSERT INTO "seats" VALUES(3,1,4,NULL);
INSERT INTO "seats" VALUES(4,0,2,NULL);
INSERT INTO "seats" VALUES(4,1,1,NULL);
INSERT INTO "seats" VALUES(5,0,3,NULL);
INSERT INTO "seats" VALUES(6,0,3,NULL);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR, 
	creator_id INTEGER NOT NULL, 
	format VARCHAR NOT NULL, 
	terms JSON NOT NULL, 
	stage VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_tournaments_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tournaments" VALUES(1,1,NULL,2,'roundrobin','{"format": 1, "rules": {"variant": "backgammon", "length": 1, "crawford": true, "holland": false, "max_cube": 64, "jacoby": false, "beavers": false, "triples": true}, "clock": {"seconds": 60, "per": "step", "reserve": 0}, "rated": true, "has_acted": [false, false], "ready": [false, false], "state": null}','running',1800000000.0);
CREATE INDEX ix_accounts_platform_handle ON accounts (platform, handle);
CREATE INDEX ix_accounts_player_id ON accounts (player_id);
CREATE INDEX ix_chats_owner_id ON chats (owner_id);
CREATE INDEX ix_link_codes_player_id ON link_codes (player_id);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('boards',11);
INSERT INTO "sqlite_sequence" VALUES('notices',3);
COMMIT;
